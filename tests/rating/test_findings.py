from itertools import permutations

import numpy as np
import pytest

from arena.rating.significance import find_cycles
from tests.rating.results import board, game, round_robin


def findings_with(results, word, method="batch", **more):
    return [finding for finding in board(results, method, **more).findings if word in finding]


def beats(winner, loser, games=20):
    return [game((winner, loser)), game((loser, winner), (2, 1))] * (games // 2)


def test_doubt_that_is_spread_over_many_rivals_is_explained():
    [finding] = findings_with([game(f"a{rival}") for rival in "bcdefghijklmnopqrstuvwxyz" * 2], "First")
    assert finding.endswith("%, but the chances of its rivals add up.")


def test_a_leader_is_called_clear_only_when_it_is():
    assert findings_with(beats("a", "b"), "first") == [
        "a is clearly first: the chance that a is better than b is over 99%."
    ]
    assert findings_with([game("ab")], "First") == [
        "First place is not settled: the chance that a is better than b is 86%."
    ]


def test_groups_that_never_met_cannot_be_compared():
    rated = board(beats("a", "b") + beats("x", "y", 2) + beats("y", "z", 2))
    assert rated.groups == (("x", "y", "z"), ("a", "b"))
    assert rated.findings[1:] == (
        "The bots form 2 groups that never met, so ratings from different groups cannot be compared: "
        "x, y and z; a and b.",
    )
    for above, below in zip(rated.standings, rated.standings[1:], strict=False):
        assert (above.better_than_next is None) == ((above.bot in "ab") != (below.bot in "ab"))


def test_a_bot_that_no_game_has_rated_is_named():
    assert findings_with([game("ab")], "No game has rated late yet", bots=["late"])


@pytest.mark.parametrize("cycle", ["abc", "abcde"])
def test_a_clear_cycle_is_named(cycle):
    results = [each for place, bot in enumerate(cycle) for each in beats(cycle[place - 1], bot)]
    (finding,) = findings_with(results, "cycle")
    assert finding.endswith(" beats ".join(cycle + "a") + ".")


def test_a_cycle_of_few_games_or_of_repeats_is_not():
    assert not findings_with(beats("a", "b", 4) + beats("b", "c", 4) + beats("c", "a", 4), "cycle")
    assert not findings_with([game(pairing, moves_hash=1) for pairing in ("ab", "bc", "ca")] * 100, "cycle")


def test_two_hundred_equal_bots_show_no_cycle():
    rng = np.random.default_rng(0)
    named = 0
    for _ in range(20):
        wins = np.triu(rng.binomial(100, 0.5, (200, 200)), 1)
        wins += np.tril(100 - wins.T, -1)
        named += bool(find_cycles(np.stack([wins.T, 0 * wins, wins], axis=2), range(200), 1))
    assert named <= 1


def test_the_first_seats_advantage_is_measured():
    results = [game(pairing, ranks) for pairing in ("ab", "ba") for ranks in [(1, 2)] * 70 + [(2, 1)] * 30]
    assert findings_with(results, "seat") == [
        "The first seat has an advantage: it takes 70.0% of the points against the second, where 50% would be even.",
        "The ratings allow for the seats. In rating points against seat 1, seat 0 is worth +3.1 ± 1.1.",
    ]


def test_a_first_seat_that_does_badly_among_three_is_named():
    assert findings_with(
        [game(seating, (3, 1, 2)) for seating in permutations("abc")] * 10, "has a disadvantage: it takes 0.0%"
    )


def test_a_strong_bot_that_mostly_sits_first_is_not_a_strong_seat():
    assert not findings_with(
        [game("ab")] * 270 + [game("ab", (2, 1))] * 30 + [game("ba")] * 3 + [game("ba", (2, 1))] * 27, "seat"
    )


def test_fair_seats_are_seldom_called_unfair():
    skills = {"a": 28, "b": 25, "c": 24, "d": 20}
    assert sum(bool(findings_with(round_robin(skills, 20, seed=seed), "seat")) for seed in range(50)) <= 2


def test_repeats_are_counted():
    results = [game("ab", moves_hash=1)] * 10
    (finding,) = findings_with(results, "9 of 10 games only repeat")
    assert "count each such game once" in finding
    assert findings_with(results, "count every copy", "online")


def test_a_provisional_bot_is_never_clearly_first():
    assert findings_with(beats("a", "b", 8), "leads") == [
        "a leads on rating, but its rank is provisional: it has played only 8 games."
    ]


def test_an_unfinished_bracket_orders_the_bots_that_are_still_in_by_rating():
    games, places = [*beats("c", "a", 4), *beats("d", "b", 2)], {"a": 1, "b": 4, "c": 1, "d": 1}
    rated = board(games, places=places, unfinished=True)
    assert [(one.rank, one.bot) for one in rated.standings] == [(1, "c"), (2, "d"), (3, "a"), (4, "b")]
