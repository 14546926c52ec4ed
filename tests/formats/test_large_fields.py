"""A large field is paired and rated in few matrices, and gets the same pairings and figures as with many."""

import random
import tracemalloc
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from arena.formats import swiss
from arena.formats.information_gain import most_informative_groups
from arena.rating import arrays
from arena.rating.counts import count_head_to_head, games_between
from arena.rating.meetings import Meetings
from arena.rating.tally import Tally
from tests.rating.results import game


def field_of(size, games):
    """Random games, of which the first seat wins most."""
    chance, bots = random.Random(1), [f"bot-{number}" for number in range(size)]
    ranks = [(1, 2), (1, 2), (1, 2), (2, 1), (1, 1)]
    return Tally(game(chance.sample(bots, 2), chance.choice(ranks)) for _ in range(games)), bots


def peak_bytes(call):
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_blocks_of_rows_change_no_pairing_and_no_margin(monkeypatch):
    tally, bots = field_of(11, 300)

    def figures():
        meetings = Meetings(arrays.copy_to_arrays(tally), even_seats=True)
        assert meetings.evened.any()
        groups = [most_informative_groups(tally, bots, 2, 30, top) for top in (0, 3)]
        return groups, meetings.margin.tolist(), meetings.deviation.tolist(), meetings.evened.tolist()

    whole = figures()
    monkeypatch.setattr(arrays, "_CELLS_IN_BLOCK", 44)
    assert figures() == whole


def test_an_adaptive_wave_holds_fewer_than_six_matrices(monkeypatch):
    monkeypatch.setattr(arrays, "_CELLS_IN_BLOCK", 2000)
    tally, bots = field_of(200, 100)
    assert peak_bytes(lambda: most_informative_groups(tally, bots, 2, 2, 3)) < 6 * 8 * 200**2


def test_a_swiss_round_takes_no_memory_for_pairs_that_have_not_met():
    bots = [f"bot-{number:04}" for number in range(2000)]
    met = Counter(zip(bots[::2], bots[1::2], strict=True))
    assert peak_bytes(lambda: swiss._draw(bots, 2, met)) < 2000**2


@given(st.lists(st.integers(0, 3), min_size=1, max_size=12), st.integers(0, 11), st.integers(0, 3))
def test_swiss_opponents_come_least_met_first_then_nearest_then_best(row, place, most):
    place %= len(row)
    met = {other: count for other, count in enumerate(row) if count and other != place}
    allowed = [other for other, count in enumerate(row) if count <= most and other != place]
    expected = sorted(allowed, key=lambda other: (row[other], abs(other - place)))
    assert list(swiss._Opponents(place, len(row), met, most, True)) == [*expected, len(row)]


def test_counts_widen_when_a_few_games_have_many_meetings_of_two_bots():
    games = [game("ab" * 8, [1] * 16)] * 512
    counts = count_head_to_head(arrays.copy_to_arrays(Tally(games)).parts, 2)
    assert games_between(counts)[0, 1] == 2**15
