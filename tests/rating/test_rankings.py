import random
from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.errors import SettingError
from arena.rating.rankings import RANKINGS
from arena.rating.rankings.interface import normal_ranking
from tests.rating.results import board, game, round_robin, standings


def match(one, other, wins, losses=0, draws=0):
    """So many games from each order of the seats."""
    ranks = [(1, 2)] * wins + [(2, 1)] * losses + [(1, 1)] * draws
    return [game((one, other), each) for each in ranks] + [game((other, one), each[::-1]) for each in ranks]


def scored(bots, scores, **more):
    return game(bots, [1 + sum(other > own for other in scores) for own in scores], scores=scores, **more)


def ranks(results, rank_by):
    return {bot: standing.rank for bot, standing in standings(results, rank_by=rank_by).items()}


DILEMMA = [
    scored(pair, tuple(104 if bot == "defector" else 99 if "defector" in pair else 300 for bot in pair))
    for pair in permutations(["a", "b", "c", "defector"], 2)
] * 10
A_BEATS_ALL = match("A", "B", 60, 40) + match("A", "W", 65, 35) + match("B", "W", 95, 5)


def test_the_defector_wins_every_game_and_is_last_by_score():
    assert ranks(DILEMMA, "score") == {"a": 1, "b": 1, "c": 1, "defector": 4}
    assert standings(DILEMMA)["a"].score == 233
    assert "a has a higher mean score than defector: 233 against 104" in board(DILEMMA).findings[1]
    assert not any("clearly" in finding for finding in board(DILEMMA, rank_by="score").findings)


def test_a_forfeit_earns_the_lowest_score_and_is_left_out_for_the_others():
    cut_short = game("ab", scores=(1, 50), forfeits=(None, "crash"))
    rated = standings([scored("ab", (10, 20)), scored("ac", (30, 4)), cut_short], rank_by="score")
    assert {bot: each.score for bot, each in rated.items()} == {"a": 20, "b": (20 + 4) / 2, "c": 4}


def test_repeats_do_not_narrow_the_interval_of_a_score():
    games = [scored("ab", (score, 0), start_hash=score, moves_hash=1) for score in (1, 5, 9)]
    once, often = standings(games)["a"], standings(games * 50)["a"]
    assert (often.score_low, often.score, often.score_high) == pytest.approx((once.score_low, 5, once.score_high))


def test_games_with_no_scores_cannot_be_ranked_by_score():
    with pytest.raises(SettingError, match="have no scores"):
        board([game("ab")], rank_by="score")


def test_points_are_tie_broken_by_the_games_between_the_tied_bots():
    results = match("b", "a", 1) + match("a", "c", 1) + match("a", "d", 1) + match("b", "c", 1) + match("d", "b", 1)
    rated = standings(results + match("c", "d", 0, draws=1), rank_by="points")
    assert [(bot, each.rank, each.points) for bot, each in rated.items()] == [
        *[("b", 1, 4), ("a", 2, 4), ("d", 3, 3), ("c", 4, 1)]
    ]


def test_bots_that_drew_are_tie_broken_by_whom_they_beat():
    results = match("a", "b", 0, draws=1) + match("b", "x", 1) + match("a", "y", 1) + match("x", "y", 1)
    assert ranks(results, "points") == {"b": 1, "a": 2, "x": 3, "y": 4}


def test_a_bot_that_beats_everyone_is_named_and_denies_the_top_rated_bot():
    leader, winner, misfit = board(A_BEATS_ALL).findings
    assert leader == "B leads on rating, but A beats it head to head."
    assert winner.startswith("A beats every other bot head to head.")
    assert misfit.startswith("One rating for each bot does not explain these results:")
    assert "A takes 60% of the points from B" in misfit
    assert board(A_BEATS_ALL, rank_by="head-to-head").findings[0].startswith("A is clearly first")


@settings(max_examples=30)
@given(st.lists(st.integers(0, 6), min_size=10, max_size=10), st.sampled_from("abcde"))
def test_head_to_head_puts_a_bot_that_beats_all_first_and_ignores_copies(wins, copied):
    records = dict(zip(combinations("abcde", 2), wins, strict=True))
    records |= {(other, one): 6 - won for (one, other), won in records.items()}
    results = [
        each
        for one, other in combinations("abcde", 2)
        for each in match(one, other, records[one, other], records[other, one])
    ]
    before = ranks(results, "head-to-head")
    for bot in "abcde":
        if all(won > 3 for (one, _), won in records.items() if one == bot):
            assert [name for name, rank in before.items() if rank == 1] == [bot]
    for copy in "xy":
        for other in sorted(set("abcde") - {copied}):
            results += match(copy, other, records[copied, other], records[other, copied])
    after = ranks(results, "head-to-head")
    assert after["x"] == after[copied]
    assert all((before[one] < before[other]) == (after[one] < after[other]) for one, other in records)


@pytest.mark.parametrize("rank_by", RANKINGS)
def test_every_ranking_ignores_the_order_of_the_games_and_lists_bots_with_none(rank_by):
    rng = random.Random(0)
    results = [scored(rng.sample("abcd", rng.choice([2, 3])), ()) for _ in range(200)]
    results = [scored(each.bots, tuple(rng.random() * 10.0 ** rng.randrange(9) for _ in each.bots)) for each in results]
    rated = board(results, rank_by=rank_by, bots=["late"])
    assert rated == board(results[::-1], rank_by=rank_by, bots=["late"])
    assert all(1 <= each.rank_low <= each.rank <= each.rank_high <= 5 for each in rated.standings)
    for bots in ([], ["a"], ["a", "b"]):
        assert [each.rank for each in board([], rank_by=rank_by, bots=bots).standings] == [1] * len(bots)


def test_a_newcomer_is_provisional_and_its_rank_is_wide_open():
    results = [*match("a", "b", 35, 15), game(("new", "b"))]
    rated = standings(results)
    assert [bot for bot, each in rated.items() if each.provisional] == ["new"]
    assert (rated["new"].rank_low, rated["new"].rank_high, rated["a"].rank_high) == (1, 3, 2)
    assert "Provisional, with fewer than 10 games: new." in board(results).findings


@pytest.mark.parametrize(("wins", "losses", "draws"), [(750, 250, 0), (520, 20, 460)])
def test_three_points_in_four_are_191_elo_above_the_anchor(wins, losses, draws):
    rated = standings(match("a", "b", wins, losses, draws), anchor={"b": 1000})
    assert (rated["a"].elo, rated["b"].elo) == (pytest.approx(1191, abs=2), 1000)


def test_an_anchor_that_is_not_in_the_field_is_named():
    rated = board(round_robin({"a": 25, "b": 25}, 5), anchor={"gone": 0})
    assert sum(each.elo for each in rated.standings) == pytest.approx(3000)
    assert rated.findings[-1].startswith("The anchor, gone, is not in the standings")


def test_a_bot_that_only_forfeits_is_below_one_that_it_left_with_no_score():
    rated = board([game("ba", scores=(0, 0), forfeits=(None, "illegal"))] * 12, rank_by="score", bots=["late"])
    assert [(each.bot, each.rank) for each in rated.standings] == [("b", 1), ("a", 2), ("late", 3)]
    assert rated.standings[0].better_than_next is None
    assert rated.findings[0] == "b leads, but has no score: a forfeit cut each of its games short."
    assert "-0.0" not in repr(rated.standings)


@pytest.mark.parametrize("rank_by", RANKINGS)
def test_a_bot_with_no_games_never_shares_first_place(rank_by):
    both_forfeit = scored("bc", (0, 0), forfeits=("crash", "crash"))
    for each in (scored("bc", (1, 0)), scored("bc", (1, 1)), both_forfeit):
        assert standings([each] * 20, rank_by=rank_by, bots=["a"])["a"].rank > 1


@pytest.mark.parametrize("rank_by", RANKINGS)
def test_bots_that_tie_share_first_place(rank_by):
    cycle = [scored(pair, (1, 0))._replace(seated=False) for pair in ("ab", "bc", "ca")] * 30
    assert board(cycle, rank_by=rank_by).findings[0] == "a, b and c share first place."


@pytest.mark.parametrize("seated", [True, False])
def test_differences_between_opponents_are_not_luck(seated):
    rng, against = random.Random(0), {"a": 0, "b": 100, "c": 200}
    results = [
        scored(pair, tuple(rng.gauss(against[other], 10) for other in pair[::-1]))._replace(seated=seated)
        for pair in list(permutations("abc", 2)) * 100
    ]
    for each in standings(results).values():
        assert each.score_high - each.score == pytest.approx(1.96 * 10 / 400**0.5, rel=0.15)


def test_names_do_not_change_the_intervals_of_ranks():
    ranks, variances = [1, 2, 2, 4], np.array([1.0, 0.1, 2.0, 1.0])
    for lead in np.linspace(3, 4, 30):
        mean = np.array([lead, 0, 0, -lead])
        one, other = (
            normal_ranking("", "", ranks, mean, np.diag(variances[by])) for by in ([0, 1, 2, 3], [0, 2, 1, 3])
        )
        assert one.intervals == other.intervals
