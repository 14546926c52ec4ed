"""The formats, on results that are simulated."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.formats import FORMATS
from arena.formats.knockout import places
from arena.formats.matching import perfect_matching
from arena.rating.result import Result
from benchmarks.adaptive import Simulation


def simulate(format, bots, gap=1.0, seed=1, **settings):
    """Bot 00 is the best. The plan's count of games must be right, before and after."""
    simulation = Simulation({f"{number:02}": -gap * number for number in range(bots)}, seed)
    field = simulation.field(**settings)
    planned = FORMATS[format].games(field, [])
    assert len(simulation.play(format, field)) == planned == FORMATS[format].games(field, simulation.waves)
    assert len({(game.round, game.bots) for game in simulation.results}) == planned
    return simulation


def summarize(format, bots, waves, results, seats=2, rounds=1):
    return FORMATS[format].summarize(bots, seats, rounds, waves, results)


def games_by_bot(results):
    return Counter(bot for game in results for bot in game.bots)


@pytest.mark.parametrize("bots", [2, 5, 8])
def test_a_round_robin_plays_each_pair_once_from_each_seat_in_each_round(bots):
    games = simulate("round-robin", bots, rounds=3).results
    names = sorted(games_by_bot(games))
    assert {(game.round, game.bots) for game in games} == {(r, p) for r in (1, 2, 3) for p in permutations(names, 2)}
    assert len(names) == bots


@pytest.mark.parametrize("rounds_in_a_row", [1, 4])
def test_play_spreads_over_the_whole_field_at_once(rounds_in_a_row):
    games = simulate("round-robin", 40, rounds=6, rounds_in_a_row=rounds_in_a_row).results
    assert list(games_by_bot(games[: 40 * rounds_in_a_row]).values()) == [2 * rounds_in_a_row] * 40
    assert len({frozenset(game.bots) for game in games[: 2 * rounds_in_a_row]}) == 1


def test_a_field_of_three_in_three_seats_sits_everywhere_and_behind_everyone_equally_often():
    games = simulate("round-robin", 3, seats=3, rounds=4).results
    assert list(Counter(game.bots for game in games).values()) == [2] * 6


def test_with_more_seats_every_group_plays_each_rotation():
    games = simulate("round-robin", 6, seats=4).results
    assert list(Counter(frozenset(game.bots) for game in games).values()) == [4] * 15
    assert set(Counter((seat, bot) for game in games for seat, bot in enumerate(game.bots)).values()) == {10}


@pytest.mark.parametrize(("bots", "seats"), [(23, 3), (16, 4), (14, 6), (12, 6)])
def test_a_sampled_round_gives_every_bot_as_many_games(bots, seats):
    simulation = simulate("round-robin", bots, seats=seats, rounds=2, sampled=True)
    played = games_by_bot(simulation.results)
    assert (len(played), len(set(played.values()))) == (bots, 1)
    assert simulation.waves[0] != simulation.waves[1]


@pytest.mark.parametrize(("seats", "sampled", "games"), [(2, False, 34), (3, False, 192), (3, True, 60)])
def test_a_gauntlets_challengers_meet_everyone_and_the_rest_meet_only_them(seats, sampled, games):
    results = simulate("gauntlet", 10, seats=seats, challengers=("03", "07"), sampled=sampled).results
    assert len(results) == games
    assert all({"03", "07"} & set(game.bots) for game in results)
    assert len({bot for game in results if "03" in game.bots for bot in game.bots}) == 10


@pytest.mark.parametrize(("bots", "rounds"), [(4, 3), (8, 5), (9, 5), (16, 9), (31, 12)])
@pytest.mark.parametrize("seed", range(3))
def test_a_swiss_has_no_rematch_and_no_second_bye_while_they_can_be_avoided(bots, rounds, seed):
    waves = simulate("swiss", bots, seed=seed, rounds=rounds).waves
    assert set(Counter(frozenset(group) for wave in waves for group in wave).values()) == {1}
    assert all(len({bot for group in wave for bot in group}) == bots for wave in waves)


@pytest.mark.parametrize(("bots", "seats"), [(5, 2), (7, 3), (7, 4)])
def test_a_long_swiss_shares_its_byes_out_evenly(bots, seats):
    played = games_by_bot(simulate("swiss", bots, seats=seats, rounds=2 * bots).results)
    assert (len(played), len(set(played.values()))) == (bots, 1)


def test_a_swiss_pairs_winners_with_winners():
    simulation = simulate("swiss", 16, gap=1000, rounds=4)
    first, second, *_ = summarize("swiss", [], simulation.waves, simulation.results, rounds=4)
    winners = {bot for match in first.matches for bot, won in zip(match.bots, match.points, strict=True) if won == 2}
    assert winners == {min(match.bots) for match in first.matches}
    assert sorted(len(winners & set(match.bots)) for match in second.matches) == [0] * 4 + [2] * 4


def test_a_swiss_match_has_no_winner_until_all_its_games_are_played():
    simulation = simulate("swiss", 2, gap=1000, rounds=1)
    results = list(simulation.results)
    waves = [summarize("swiss", [], simulation.waves, results[:played])[0] for played in (1, 2)]
    assert [len(wave.matches[0].winners) for wave in waves] == [0, 1]


@given(st.sets(st.sampled_from(list(combinations(range(10), 2))), min_size=5, max_size=18))
def test_everybody_is_paired_off_whenever_a_search_of_all_ways_finds_one(edges):
    def possible(left):
        return not left or any((left[0], b) in edges and possible([c for c in left[1:] if c != b]) for b in left[1:])

    edges = edges | {(1, 2), (3, 4), (5, 6), (7, 8)}
    pairs = perfect_matching([[b for b in range(10) if (min(a, b), max(a, b)) in edges] for a in range(10)])
    assert (pairs is not None) == possible(list(range(10)))
    assert pairs is None or (set(pairs) <= edges and len({one for pair in pairs for one in pair}) == 10)


@pytest.mark.parametrize("bots", [2, 3, 5, 8, 13])
def test_a_knockout_has_its_byes_in_the_first_wave_and_ranks_by_the_bracket(bots):
    simulation = simulate("knockout", bots, gap=1000, rounds=2)
    assert len(simulation.results) == (bots - 1) * 4
    assert all(len(group) == 2 for wave in simulation.waves[1:] for group in wave)
    names = sorted(games_by_bot(simulation.results))
    ranks = places(names, summarize("knockout", names, simulation.waves, simulation.results, rounds=2))
    assert ranks["00"] == 1
    assert sorted(ranks.values()) == [1, 2, 3, 3, 5, 5, 5, 5, 9, 9, 9, 9, 9][:bots]


@pytest.mark.parametrize(("bots", "seats"), [(3, 3), (7, 3), (5, 4), (13, 4), (20, 6)])
def test_a_knockout_with_more_seats_ends_in_one_full_final(bots, seats):
    simulation = simulate("knockout", bots, gap=1000, seats=seats)
    (final,) = simulation.waves[-1]
    names = [f"{number:02}" for number in range(bots)]
    ranks = places(names, summarize("knockout", names, simulation.waves, simulation.results, seats))
    assert [ranks[bot] for bot in sorted(final)] == list(range(1, seats + 1))
    assert ranks["00"] == 1


@pytest.mark.parametrize(
    ("second_game", "winner"),
    [
        ({"scores": (9, 1), "forfeits": (None, "crash")}, "b"),
        ({"scores": (0, 99), "forfeits": (None, "crash")}, "b"),
        ({"scores": (9, 1)}, "b"),
        ({"scores": (5, 4)}, "a"),
        ({"scores": (5, 3)}, "a"),
    ],
)
def test_a_tied_match_goes_to_fewer_forfeits_then_the_higher_score_then_the_draw(second_game, winner):
    games = [Result("", 1, ("a", "b"), (1, 2), (5, 3)), Result("", 1, ("b", "a"), (1, 2), **second_game)]
    (wave,) = summarize("knockout", "ab", [[("a", "b")]], games)
    assert wave.matches[0].winners == (winner,)
    assert summarize("knockout", "ab", [[("a", "b")]], games[:1])[0].matches[0].winners == ()


@pytest.mark.parametrize(
    ("format", "settings"), [("swiss", {"rounds": 3}), ("knockout", {}), ("adaptive", {"budget": 60})]
)
def test_a_bot_that_has_left_is_in_no_later_wave_and_the_stored_wave_stands(format, settings):
    whole = simulate(format, 8, gap=1000, **settings)
    later = Simulation({f"{number:02}": -1000 * number for number in range(8)}, 1)
    later.add(whole.waves[0])
    field = later.field(**settings)
    field = replace(field, bots=field.bots[1:])
    planned = FORMATS[format].games(field, later.waves)
    assert len(later.play(format, field)) == planned
    assert later.waves[0] == whole.waves[0]
    assert len(later.waves) > 1
    assert all("00" not in group for wave in later.waves[1:] for group in wave)


@pytest.mark.parametrize(("seats", "budget", "spent"), [(2, 60, 60), (2, 7, 6), (3, 50, 48)])
def test_adaptive_spends_its_budget_in_whole_meetings(seats, budget, spent):
    assert len(simulate("adaptive", 6, seats=seats, budget=budget).results) == spent


def test_adaptive_starts_with_everyone_and_then_spends_where_the_order_is_least_sure():
    simulation = Simulation({"a": 60, "b": 30, "twin-1": 0, "twin-2": 0.01, "y": -30, "z": -60}, 1)
    games = simulation.play("adaptive", simulation.field(budget=400))
    assert len(games_by_bot(games[:6])) == 6
    pair, met = Counter(frozenset(game.bots) for game in games).most_common(1)[0]
    assert pair == {"twin-1", "twin-2"}
    assert met > 200
