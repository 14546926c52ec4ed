"""Both methods of solving Remainder, against brute force and against known figures."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from arena.errors import SettingError
from arena.games.builtin.remainder.solver import RemainderSolver, answers, chooser
from arena.games.builtin.remainder.solver.chooser import AnalysisChooser
from arena.games.builtin.remainder.solver.position import RemainderPosition
from arena.games.builtin.remainder.solver.search import AlphaBetaSearch
from arena.games.solver import no_progress
from tests.games.builtin.remainder.solver import brute_force

SMALL = st.builds(
    RemainderPosition,
    st.integers(1, 70) | st.integers(1, 10**6),
    st.sets(st.integers(1, 14) | st.integers(1, 60) | st.integers(1, 10**6), min_size=1, max_size=7)
    .map(sorted)
    .map(tuple),
)
WITH_A_PASS = st.builds(
    RemainderPosition,
    st.integers(10, 80),
    st.sets(st.integers(2, 16), min_size=3, max_size=7).map(lambda s: (1, *sorted(s))),
)


def solve(target, divisors, *moves):
    return (
        RemainderSolver().solve({"target": target, "divisors": list(divisors)}, list(map(str, moves)), no_progress).data
    )


def by_search(position):
    search = AlphaBetaSearch(position.divisors)
    search.set_budget(10**6, keep=0)
    return search


def by_table(position):
    return AnalysisChooser([position.target], position.divisors, no_progress).table(position.target) or by_search(
        position
    )


@pytest.mark.parametrize("method", [by_table, by_search])
@settings(max_examples=250)
@given(position=SMALL | WITH_A_PASS)
@example(position=RemainderPosition(127, (1, 64, 66, 126)))
@example(position=RemainderPosition(720, (1, 2, 3, 4, 5, 6, 7)))
def test_every_answer_agrees_with_brute_force(method, position):
    analysis = method(position)
    data = answers.five_answers(analysis, position, 0, 0).data
    endings = brute_force.endings(*position)
    passing = data.pop("pass_example")
    assert data == {
        "value": brute_force.value(*position),
        "best_moves": brute_force.best_moves(*position),
        "shortest": min(turns for turns, _ in endings),
        "longest_to_zero": max((turns for turns, zero in endings if zero), default=None),
        "can_run_out": any(not zero for _, zero in endings),
    }
    assert (passing is not None) == brute_force.can_lead_to_a_pass(*position)
    assert passing is None or brute_force.must_pass(*position.positions_along(passing)[-1])
    for sequence in filter(None, [analysis.shortest_game(position), analysis.longest_to_zero(position)]):
        assert [step.over for step in position.positions_along(sequence)] == [False] * len(sequence) + [True]


def test_the_default_game_has_its_known_answers():
    start = RemainderPosition(100, tuple(range(1, 21)))
    table = by_table(start)
    data = answers.five_answers(table, start, 0, 0).data
    there = start.positions_along(data.pop("pass_example"))[-1]
    assert data == {"value": 8, "best_moves": [17], "shortest": 7, "longest_to_zero": 20, "can_run_out": True}
    assert list(by_search(start).best_moves(there)) == [1]


@pytest.mark.parametrize(
    ("target", "moves", "longest", "ran_out"), [(5, [7], 0, False), (20, [7, 3], None, True), (8, [3, 7], 0, False)]
)
def test_a_finished_game_has_no_move_left(target, moves, longest, ran_out):
    assert solve(target, [3, 7], *moves) == {
        "value": 0,
        "best_moves": [],
        "shortest": 0,
        "longest_to_zero": longest,
        "can_run_out": ran_out,
        "pass_example": None,
    }


def test_any_number_of_divisors_is_solved_when_one_takes_the_whole_target():
    data = solve(997, range(1, 1001))
    assert (data["value"], data["best_moves"], data["shortest"]) == (997, [998, 999, 1000], 1)
    assert data["longest_to_zero"] == 998


@pytest.mark.parametrize("targets", [{"from": 1, "to": 90}, [500, 31, 500, 47]])
def test_a_table_of_targets_agrees_with_brute_force(targets):
    divisors = (1, 3, 4, 7, 10, 13)
    rows = solve(targets, divisors)["targets"]
    assert [row["target"] for row in rows] == ([31, 47, 500] if isinstance(targets, list) else list(range(1, 91)))
    for row in rows:
        position = row["target"], divisors
        assert (row["value"], row["best_moves"]) == (brute_force.value(*position), brute_force.best_moves(*position))
        assert row["greedy_move_cost"] == row["value"] - brute_force.move_values(*position)[row["greedy_move"]]
        assert row["greedy_game_cost"] >= row["greedy_move_cost"]
    assert any(row["greedy_game_cost"] > row["greedy_move_cost"] for row in rows)


@pytest.mark.parametrize(
    ("target", "divisors", "moves", "message"),
    [
        (10**6, range(1, 1001), [], "at most 64 divisors"),
        (1000, range(1, 41), [], "at most 8 times the largest"),
        ({"from": 1, "to": 10**6}, [2, 3], [], "the limit is 2,000"),
        ([60, 70], [2, 3], [2], "needs one target"),
        (20, [3, 7], [3, 3], 'move 2, "3", was played before'),
        (20, [3, 7], ["x"], "is not one of the divisors. The unused divisors are 3, 7"),
        (5, [3, 7], [7, 3], "after the end of the game"),
    ],
)
def test_what_cannot_be_answered_is_refused_with_the_reason(target, divisors, moves, message):
    with pytest.raises(SettingError, match=message):
        solve(target, divisors, *moves)


def test_a_search_gives_up_at_its_limit(monkeypatch):
    monkeypatch.setattr(chooser, "MAX_POSITIONS", 1000)
    with pytest.raises(SettingError, match="a search of 1,000 positions was not enough"):
        solve(200, range(1, 31))
