"""Mistakes and hints in Remainder."""

from random import Random

import pytest

from arena.games.builtin.remainder import GAME
from arena.games.builtin.remainder.solver.position import RemainderPosition
from arena.games.solver import FULL_REVIEW_BUDGET
from tests.games.builtin.remainder.solver import brute_force

DEFAULT = {"target": 100, "divisors": list(range(1, 21))}
WORKED_GAME = ["17", "20", "14", "18", "19", "13", "15", "16"]


def test_the_mistakes_of_the_worked_game_account_for_its_result():
    review = GAME.solver().review(DEFAULT, WORKED_GAME, FULL_REVIEW_BUDGET)
    assert review.first_checked == 0
    assert review.mistakes[0].index == 1
    assert 8 + sum(mistake.cost * (1 if mistake.index % 2 else -1) for mistake in review.mistakes) == 52 - 48


@pytest.mark.parametrize("budget", [FULL_REVIEW_BUDGET, 50_000])
def test_a_mistake_is_a_move_that_brute_force_finds_worse_than_the_best(budget):
    solver, divisors, random = GAME.solver(), (1, 2, 5, 7, 9, 11, 13), Random(1)
    for target in range(10, 70):
        position, moves, expected = RemainderPosition(target, divisors), [], []
        while not position.over:
            move = random.choice(position.divisors)
            if cost := brute_force.value(*position) - brute_force.move_values(*position)[move]:
                expected.append((len(moves), cost, str(brute_force.best_moves(*position)[0])))
            position = position.after(move)
            moves.append(str(move))
        review = solver.review({"target": target, "divisors": list(divisors)}, moves, budget)
        assert [(mistake.index, mistake.cost, mistake.best) for mistake in review.mistakes] == expected


def test_a_small_budget_judges_the_late_moves_and_is_not_spent_twice():
    solver = GAME.solver()
    first = solver.review(DEFAULT, WORKED_GAME, 300)
    assert 0 < first.first_checked < len(WORKED_GAME)
    assert first.positions <= 301
    solver.review(DEFAULT, WORKED_GAME, 5000)
    assert solver.review(DEFAULT, WORKED_GAME, 300).first_checked < first.first_checked


def test_only_the_end_of_a_game_with_a_thousand_divisors_is_judged():
    moves = [str(divisor) for divisor in range(1000, 0, -1)]
    review = GAME.solver().review({"target": 10**6, "divisors": list(range(1, 1001))}, moves, 2000)
    assert 900 < review.first_checked < 1000


def test_a_hint_names_a_best_move_or_nothing():
    solver = GAME.solver()
    assert solver.hint({"target": 20, "divisors": [3, 7]}, [], 0).startswith("7 is best")
    assert solver.hint({"target": 10**6, "divisors": list(range(1, 1001))}, [], 0) is None
