from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.rating.arrays import copy_to_arrays
from arena.rating.counts import count_head_to_head
from arena.rating.points import DRAW, LOSS, WIN, half_points, points
from arena.rating.tally import Tally
from tests.rating.results import board, game

BOTS = "abcde"


@st.composite
def results(draw):
    """A game of two to five seats, with any ranks and any forfeits."""
    bots = draw(st.permutations(BOTS))[: draw(st.integers(2, 5))]
    seats = [(draw(st.integers(1, len(bots))), draw(st.sampled_from([None, None, "crash"]))) for _ in bots]
    ranks, forfeits = zip(*seats, strict=True)
    return game(bots, ranks, forfeits=forfeits if any(forfeits) else None)


def expected_half_points(result, seat, other):
    if result.ranks[seat] != result.ranks[other]:
        return 2 if result.ranks[seat] < result.ranks[other] else 0
    return 0 if result.forfeits and result.forfeits[seat] else 1


@pytest.mark.parametrize(
    ("ranks", "forfeits", "expected"),
    [
        ((1, 2), None, [1, 0]),
        ((1, 1), None, [0.5, 0.5]),
        ((1, 1), ("crash", "timeout"), [0, 0]),
        ((3, 1, 1), None, [0, 1.5, 1.5]),
        ((1, 2, 3), (None, "crash", "crash"), [2, 1, 0]),
    ],
)
def test_a_seat_gets_a_point_for_each_seat_below_it_and_a_half_for_a_tie_unless_it_forfeited(ranks, forfeits, expected):
    assert points(game(BOTS[: len(ranks)], ranks, forfeits=forfeits)) == expected


@given(results())
def test_the_seats_share_one_point_for_each_pair_of_them_or_less_after_a_forfeit(result):
    seats = len(result.bots)
    available = seats * (seats - 1) / 2
    assert sum(points(result)) <= available if result.forfeits else sum(points(result)) == available


@given(st.lists(st.tuples(st.integers(0, 255), st.sampled_from([0, 1, 255]), st.booleans()), min_size=1))
def test_arrays_get_the_same_half_points_as_numbers(rows):
    ranks, others, forfeited = np.array(rows, np.uint8).T
    assert half_points(ranks, others, forfeited.astype(bool)).tolist() == [half_points(*row) for row in rows]


@given(st.lists(results(), max_size=10), st.booleans())
def test_the_head_to_head_count_has_each_pair_of_seats_once(games, first_seat_only):
    expected = np.zeros((5, 5, 3), int)
    for result in games:
        for (seat, bot), (other, opponent) in permutations(enumerate(map(BOTS.index, result.bots)), 2):
            expected[bot, opponent, expected_half_points(result, seat, other)] += seat == 0 or not first_seat_only
    counts = count_head_to_head(copy_to_arrays(Tally(games), BOTS).parts, 5, first_seat_only=first_seat_only)
    assert counts.tolist() == expected.tolist()


@given(st.lists(results(), max_size=10))
def test_a_bots_points_are_those_of_its_head_to_head_row(games):
    expected = dict.fromkeys(BOTS, 0.0)
    for result in games:
        for bot, gained in zip(result.bots, points(result), strict=True):
            expected[bot] += gained
    rows = board(games, bots=BOTS).head_to_head
    assert {bot: sum(each.wins + each.draws / 2 for each in row.values()) for bot, row in rows.items()} == expected


def test_every_game_is_counted_when_there_are_several_blocks_of_them():
    games = [game("ab")] * 30_000 + [game("ba", (1, 1))] * 9_999 + [game("ba")]
    counts = count_head_to_head(copy_to_arrays(Tally(games)).parts, 2)
    assert counts[0, 1, [WIN, DRAW, LOSS]].tolist() == [30_000, 9_999, 1]
