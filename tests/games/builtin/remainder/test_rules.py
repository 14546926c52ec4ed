"""Remainder's rules and protocol lines."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.games.builtin.remainder import GAME
from tests.games.playing import Scripted, random_step, referee, start, take


def test_the_worked_game_leaves_its_targets_and_ends_52_to_48():
    state = start("remainder")
    left = []
    for divisor in (17, 20, 14, 18, 19, 13, 15, 16):
        take(state, divisor)
        left.append(state.target)
    assert left == [85, 80, 70, 54, 38, 26, 15, 0]
    assert state.scores == [52, 48]
    assert not state.to_move()


def test_the_second_seat_is_sent_the_move_the_target_the_scores_and_the_unused_divisors():
    state = start("remainder")
    assert take(state, 17) == ["played 0 17"]
    assert list(state.view(1)) == ["target 85", "scores 15 0"]
    assert " ".join(state.legal(1)) == "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 18 19 20"


def test_a_divisor_above_the_target_takes_all_of_it():
    state = start("remainder", target=7)
    take(state, 8)
    assert (state.scores, state.target, state.to_move()) == ([7, 0], 0, ())


def test_one_is_a_pass_that_works_once():
    state = start("remainder")
    take(state, 1)
    assert (state.scores, state.target, state.to_move()) == ([0, 0], 100, (1,))
    with pytest.raises(ValueError, match="not a legal move"):
        take(state, 1)


def test_the_game_ends_above_zero_when_the_divisors_run_out():
    state = start("remainder", divisors="3,7")
    take(state, 3, 7)
    assert (state.target, state.to_move()) == (98, ())


def test_equal_totals_are_a_draw():
    record = referee(GAME, [Scripted(3), Scripted(7)], divisors="3,7")
    assert [(seat.score, seat.rank) for seat in record.players] == [(1, 1), (1, 1)]


def test_a_seat_that_forfeits_while_ahead_ranks_last_and_keeps_its_score():
    record = referee(GAME, [Scripted(17), Scripted(1)])
    assert [(seat.score, seat.rank) for seat in record.players] == [(15, 2), (0, 1)]


def test_each_score_is_spelled_out():
    state = start("remainder")
    take(state, 17)
    assert GAME.narrate(state, None, 0) == [
        "Seat 0 picks 17: 100 ÷ 17 = 5, remainder 15. That scores 15 and leaves 85."
    ]


@given(st.integers(1, 1_000_000), st.sets(st.integers(1, 2000), min_size=1, max_size=30), st.integers())
def test_the_scores_and_the_target_always_add_up_to_the_first_target(target, divisors, seed):
    state, random = start("remainder", target=target, divisors=list(divisors)), Random(seed)
    while state.to_move():
        assert state.unused == sorted(divisors - {divisor for _, divisor, _ in state.turns})
        random_step(state, random)
        assert sum(state.scores) + state.target == target
    assert state.target == 0 or len(state.turns) == len(divisors)
