"""Modulo's solver, against known figures and against the rules themselves."""

from copy import deepcopy
from itertools import permutations

import numpy as np
import pytest

from arena.errors import SettingError
from arena.games.builtin.modulo import GAME
from arena.games.builtin.modulo.rules import ModuloState, score_place
from arena.games.builtin.modulo.solver.best_response import best_response_value
from arena.games.builtin.modulo.solver.equilibrium import EquilibriumFinder, one_round_mix, solve_matrix
from arena.games.builtin.modulo.solver.position import (
    HANDS,
    HANDS_WITHOUT_JOKER,
    JOKER_READY,
    MARGINS,
    NO_JOKER,
    ModuloPosition,
)
from arena.games.solver import FULL_REVIEW_BUDGET, no_progress

# Seat 0 has earned the Joker, and seat 1 lacks only the 4.
RACE = ["4,5,6", "5,6,7", "2,3,7", "2,3,8", "7,8,9", "7,8,9"]


def solve(moves=(), rounds=5):
    return GAME.solver().solve({"rounds": rounds}, ",".join(moves).split(",") if moves else [], no_progress).data


def test_one_round_has_its_known_answers():
    data = solve()
    mix = {tuple(hand["cards"]): hand["probability"] for hand in data["one_round"]["strategy"]}
    assert mix == pytest.approx({(2, 3, 7): 1 / 3, (2, 7, 9): 1 / 6, (3, 7, 8): 1 / 4, (3, 8, 9): 1 / 4})
    assert data["one_round"]["best_reply_to_uniform"] == [2, 7, 9]
    assert data["one_round"]["gain_against_uniform"] == pytest.approx(19 / 8)
    assert data["joker"]["one_round_value"] == pytest.approx(17 / 8)


@pytest.mark.parametrize("rounds", [1, 5, 1000])
def test_chasing_the_joker_does_not_pay_from_the_start(rounds):
    data = solve(rounds=rounds)
    assert (data["value"], data["chasing_pays"]) == (0, False)
    assert data["best_response_gain"] < 0.001
    assert data["joker"]["price"] > data["joker"]["gain_against_equilibrium"]


def test_chasing_pays_once_the_costly_cards_are_laid():
    data = solve(["4,5,6", "2,3,7", "2,3,9", "2,7,9"])
    assert data["chasing_pays"]
    assert 0 < data["value"] < 2.5
    assert abs(data["best_response_gain"]) < 0.001


def test_no_ordered_move_of_the_real_game_beats_the_equilibrium():
    state = ModuloState(5)
    for first, second in zip(RACE[::2], RACE[1::2], strict=True):
        state.play({0: first, 1: second})
    data = solve(RACE)
    last_round = {(0, 0): 0, (1, 1): 0, (1, 0): 17 / 8, (0, 1): -17 / 8}

    def margin(moves):
        after = deepcopy(state)
        after.play(moves)
        gained = after.scores[0] - after.scores[1] - (state.scores[0] - state.scores[1])
        return gained + last_round[after.joker(0) == "ready", after.joker(1) == "ready"]

    for seat, sign in ((0, 1), (1, -1)):
        mix = [
            (",".join(map(str, cards)), hand["probability"] / 6)
            for hand in data["strategies"][seat]
            for cards in permutations(hand["cards"])
        ]
        # Every order is in the mix, so one order of each reply stands for all six.
        replies = [move for move in state.legal(1 - seat) if tuple(map(int, move.split(","))) in HANDS]
        worst = min(
            sum(sign * chance * margin({seat: move, 1 - seat: reply}) for move, chance in mix) for reply in replies
        )
        assert worst == pytest.approx(sign * data["value"], abs=1e-6)


def test_a_hands_margin_is_the_mean_over_its_orders():
    for mine, theirs in [((2, 5, 9), (6, 7, 8)), ((3, 4, 11), (2, 4, 8))]:
        places = [score_place(*cards) for order in permutations(mine) for cards in zip(order, theirs, strict=True)]
        assert MARGINS[HANDS.index(mine), HANDS.index(theirs)] == pytest.approx(sum(a - b for a, b in places) / 6)


def test_a_matrix_game_is_solved_for_both_players():
    value, rows, columns = solve_matrix(np.array([[3.0, -1, 9], [-2, 1, 9]]))
    assert [value, *rows, *columns] == pytest.approx([1 / 7, 3 / 7, 4 / 7, 2 / 7, 5 / 7, 0])


def test_the_best_response_finds_what_a_weak_strategy_gives_away():
    uniform = np.full(len(HANDS_WITHOUT_JOKER), 1 / len(HANDS_WITHOUT_JOKER))
    assert best_response_value(lambda position: uniform, ModuloPosition.start(3)) == pytest.approx(3 * 19 / 8)
    against_joker = ModuloPosition(1, NO_JOKER, JOKER_READY)
    assert best_response_value(lambda position: one_round_mix(), against_joker) == pytest.approx(2.5)
    assert best_response_value(
        lambda position: EquilibriumFinder().find(position).mine, against_joker
    ) == pytest.approx(17 / 8)


def test_a_mistake_is_judged_by_its_expected_margin_and_not_by_the_hand_that_it_met():
    assert sum(a - b for a, b in map(score_place, (6, 4, 5), (7, 3, 2))) > 0
    review = GAME.solver().review({"rounds": 1}, ["6,4,5", "7,3,2"], FULL_REVIEW_BUDGET)
    [mistake] = review.mistakes
    assert (mistake.index, mistake.cost, mistake.best, review.first_checked) == (0, 3.5, "2,3,7", 0)


def test_leaving_the_joker_unplayed_is_a_mistake():
    review = GAME.solver().review({"rounds": 4}, [*RACE, "2,3,7"], 10_000)
    assert review.mistakes[-1].index == 6
    assert review.mistakes[-1].best.endswith(",11")


def test_a_review_keeps_to_its_budget():
    review = GAME.solver().review({"rounds": 5}, [*RACE, "2,3,11", "2,3,4", "2,3,7", "2,3,11"], 10_000)
    assert 0 < review.first_checked <= 6
    assert review.positions <= 10_000


def test_a_hint_gives_the_mix_of_the_seat_that_asks():
    solver = GAME.solver()
    assert "2 3 7 (33%)" in solver.hint({"rounds": 5}, [], 1)
    assert [" 11" in solver.hint({"rounds": 4}, RACE, seat) for seat in (0, 1)] == [True, False]


@pytest.mark.parametrize(
    ("moves", "rounds", "message"),
    [
        (["2,5,9"], 5, "each round needs six"),
        (["2,5,9", "2,2,3"], 5, "round 1, the second player.*must all differ"),
        (["2,5,11", "2,4,3"], 5, "The Joker is earned"),
        (RACE, 2, "the game ends after 2"),
        (RACE, 1000, "the limit is 10"),
    ],
)
def test_what_cannot_be_answered_is_refused_with_the_reason(moves, rounds, message):
    with pytest.raises(SettingError, match=message):
        solve(moves, rounds)
