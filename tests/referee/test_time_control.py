"""Clocks with increments and periods: how they are typed, what a bot is told, and what is left after each move."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.config.overrides import override
from arena.config.quantities import parse_time_control
from arena.errors import SettingError
from arena.protocols.line import LineProtocol
from arena.referee.limits import Budget, Limits
from arena.referee.player import Greeting
from arena.referee.record import Move
from arena.referee.time_control import TimeControl

BOTS = "game: remainder\nbots: [bots/alice.py, {{path: bots/bob.py, limits: {{{}}}}}]\n"


def limits(**changes):
    return Limits().changed(changes.items())


@pytest.mark.parametrize(
    ("typed", "budget"),
    [
        ("10+0.1", Budget(10_000, 100)),
        ("40/60", Budget(60_000, 0, 40)),
        ("1:30+1", Budget(90_000, 1000)),
        ("40/1:00 + 50ms", Budget(60_000, 50, 40)),
        ("0:05.5+0", Budget(5500)),
    ],
)
def test_a_time_control_is_read_as_cutechess_writes_it(typed, budget):
    assert limits(time=parse_time_control(typed)).budget == budget


@pytest.mark.parametrize(
    "typed", ["", "inf", "0", "0+1", "10+", "+1", "0/60", "40/", "1:2:3", "10+-1", "1e9", "9999:0"]
)
def test_other_text_is_refused_with_the_form(typed):
    with pytest.raises(ValueError, match=r"must (be \[MOVES/\]|start with)"):
        parse_time_control(typed)


@given(st.integers(1, 86_400_000), st.integers(0, 86_400_000), st.integers(0, 10_000))
def test_a_budget_survives_being_written(ms, increment, moves):
    budget = Budget(ms, increment, moves)
    assert limits(time=parse_time_control(str(budget))).budget == budget


@pytest.mark.parametrize(
    ("changes", "allowed"),
    [
        ({"time": "10+0.1"}, [10_000, 8100, 6200, 4300]),
        ({"time": "2/5"}, [5000, 3000, 6000, 4000]),
        ({"time": "7", "move": 2.5}, [2500, 2500, 2500, 1000]),
        ({"game": 7.0}, [1000] * 4),
    ],
)
def test_what_is_left_after_moves_of_two_seconds(changes, allowed):
    control, seen = TimeControl([limits(**changes), Limits()]), []
    for _ in allowed:
        seen.append(control.allowed[0][0])
        control.charge([Move(0, "a", 2000), Move(1, "a", 500)])
    assert seen == allowed
    assert control.allowed[1] == (1000, None)


def test_an_engine_with_only_a_limit_on_nodes_still_has_one_on_time():
    assert TimeControl([limits(nodes=5)]).allowed == [(60_000, None)]


def test_a_bot_is_told_its_increment_and_its_params_only_where_there_are_any():
    def told(limits, params=()):
        [text] = LineProtocol().greet(Greeting("g", 0, 2, 0, {}, limits, params))
        return text.splitlines()[5:]

    usual = ["limit startup 10000", "limit memory 512"]
    assert told(limits(time="40/60")) == ["limit move 60000", *usual, "limit game 60000", "limit moves 40", "start"]
    assert told(limits(time="10+0.1"), (("depth", "3"), ("style", "very bold")))[3:] == [
        "limit game 10000",
        "limit increment 100",
        "param depth 3",
        "param style very bold",
        "start",
    ]


def test_a_clock_takes_away_the_default_for_a_move_in_the_file_a_bot_and_a_flag(load):
    config = load(BOTS.format("time: 1+1") + "limits: {game: 5}")
    assert config.limits.changed(config.entries[1].grants.limits) == Limits(move=None, time="1+1")
    assert override(config, time="3").limits == Limits(move=None, time="3")
    assert override(config, time="3", move_time=2).limits == Limits(move=2, time="3")
    config = load(BOTS.format("game: 5") + "limits: {time: 1:30+1}")
    assert config.limits == Limits(move=None, time="90+1")
    assert config.limits.changed(config.entries[1].grants.limits).budget == Budget(5000)
    with pytest.raises(SettingError, match="`time` and `game` both"):
        load(BOTS.format("time: 1, game: 1"))
