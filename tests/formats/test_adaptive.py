"""Adaptive pairing for the first places and with newcomers, on results that are simulated."""

from collections import Counter
from dataclasses import replace

import pytest

from arena.formats.adaptive import ADAPTIVE
from benchmarks.adaptive import Simulation
from tests.formats.test_pairings import games_by_bot, simulate


def test_top_leaves_alone_a_close_pair_that_is_far_from_the_first_places():
    def games_of_pairs(top):
        simulation = Simulation({"first": 40.01, "second": 40, "a": 20, "b": 10, "twin-1": 0, "twin-2": 0.01}, 1)
        games = simulation.play("adaptive", simulation.field(budget=720, top=top))[120:]
        met = Counter(tuple(sorted(game.bots)) for game in games)
        return met["first", "second"], met["twin-1", "twin-2"]

    assert min(games_of_pairs(0)) > 100
    leaders, twins = games_of_pairs(1)
    assert (leaders > 550, twins) == (True, 0)


@pytest.mark.parametrize(
    ("bots", "seats", "budget", "each"), [(9, 2, 600, {40}), (9, 2, 72, {8}), (7, 3, 400, {39, 42}), (4, 4, 200, {40})]
)
def test_top_opens_with_40_games_for_each_bot_or_half_the_budget_whatever_the_results(bots, seats, budget, each):
    one, other = (simulate("adaptive", bots, gap, seats=seats, budget=budget, top=1).waves[0] for gap in (9, -9))
    assert one == other
    assert {len(set(group)) for group in one} == {seats}
    assert set(Counter(bot for group in one for bot in group for _ in group).values()) == each


@pytest.mark.parametrize(("bots", "budget", "top"), [(2, 2, 1), (2, 1, 1), (3, 30, 2), (3, 30, 9)])
def test_top_spends_the_whole_budget_of_any_field(bots, budget, top):
    assert len(simulate("adaptive", bots, budget=budget, top=top).results) == budget // 2 * 2


def with_newcomers(names, seats=2, budget=120, played_budget=120):
    """Six bots have drawn their waves and played none of them, when the newcomers join."""
    drawn = simulate("adaptive", 6, seats=seats, budget=played_budget).waves
    simulation = Simulation({f"{number:02}": -number for number in range(6)} | dict.fromkeys(names, -2), 1)
    simulation.waves += drawn
    return simulation, simulation.field(seats, budget=budget, newcomers=[(name, len(drawn)) for name in names])


@pytest.mark.parametrize(("seats", "placement", "allowance"), [(2, 40, 100), (3, 42, 102)])
def test_newcomers_play_before_the_unfinished_waves_and_each_adds_its_allowance(seats, placement, allowance):
    simulation, field = with_newcomers("xy", seats)
    planned = ADAPTIVE.games(field, simulation.waves)
    games = simulation.play("adaptive", field)
    assert planned == len(games) == len({(game.round, game.bots) for game in games}) == 120 + 2 * allowance
    assert all({"x", "y"} & set(game.bots) for game in games[: 2 * placement])
    assert len(games_by_bot(game for game in games[: 2 * placement] if "x" in game.bots)) == 8
    assert ADAPTIVE.describe(field) == f"a budget of 120 and {allowance} for each of 2 newcomers"


def test_a_newcomer_is_still_first_after_a_restart_and_is_placed_only_once():
    simulation, field = with_newcomers("x")
    first, drawn = list(next(ADAPTIVE.waves(field, simulation))), len(simulation.waves)
    assert list(next(ADAPTIVE.waves(field, simulation))) == first
    assert len(simulation.waves) == drawn


def test_a_newcomer_has_its_allowance_where_the_budget_was_lowered_below_what_is_spent():
    simulation, field = with_newcomers("x", budget=10)
    assert len(simulation.play("adaptive", field)) == 220


def test_a_field_too_small_for_a_game_draws_nothing_and_plans_nothing():
    simulation, field = with_newcomers("x")
    field, drawn = replace(field, bots=("x",)), len(simulation.waves)
    assert (ADAPTIVE.games(field, simulation.waves), simulation.play("adaptive", field)) == (0, [])
    assert len(simulation.waves) == drawn
