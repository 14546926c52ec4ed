"""Modulo's rules, protocol lines and typed moves."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.games.builtin.modulo import GAME
from arena.games.builtin.modulo.rules import score_place
from tests.games.playing import Scripted, random_step, referee, start

EVERY_CARD = ("2,3,4", "5,6,7", "8,9,2")


def lay(state, *moves):
    for move in moves:
        state.play({0: move, 1: "2,3,4"})
    return state


def test_the_worked_round_scores_4_against_2():
    assert [score_place(*cards) for cards in [(2, 6), (5, 7), (9, 8)]] == [(3, 0), (0, 2), (1, 0)]
    state = start("modulo")
    state.play({1: "6,7,8", 0: "2,5,9"})
    assert state.events == ["played 0 2,5,9", "played 1 6,7,8"]
    lines = ["round 2", "scores 4 2", "used 0 2 5 9", "joker 0 locked", "used 1 6 7 8", "joker 1 locked"]
    assert list(state.view(0)) == list(state.view(1)) == lines


def test_equal_cards_score_nothing_and_equal_totals_are_a_draw():
    record = referee(GAME, [Scripted(*["2,3,4"] * 5), Scripted(*["2,3,4"] * 5)])
    assert [(seat.score, seat.rank) for seat in record.players] == [(0, 1), (0, 1)]
    assert len(record.moves) == 10


def test_a_used_line_is_sent_even_when_it_is_empty():
    assert "used 0" in start("modulo").view(1)


@pytest.mark.parametrize("move", ["2,2,3", "2,3", "2,3,4,5", "1,2,3", "2,3,10", "11,2,3", "2 3 4"])
def test_a_round_takes_three_distinct_cards_from_the_hand(move):
    with pytest.raises(ValueError, match="not a legal move"):
        lay(start("modulo"), move)


def test_all_eight_cards_come_back_for_the_next_round():
    assert lay(start("modulo"), "2,5,9").legal(0) == start("modulo").legal(0)


def test_there_are_336_moves_or_504_with_the_joker_in_numeric_order():
    state = lay(start("modulo"), *EVERY_CARD)
    for seat, count in ((0, 504), (1, 336)):
        moves = [tuple(map(int, move.split(","))) for move in state.legal(seat)]
        assert moves == sorted(set(moves))
        assert len(moves) == count


def test_the_joker_is_earned_by_laying_every_card_and_counts_as_11():
    state = lay(start("modulo"), *EVERY_CARD[:2])
    assert state.joker(0) == "locked"
    before = lay(state, EVERY_CARD[2]).scores[0]
    assert "joker 0 ready" in state.view(1)
    assert "Seat 0 has laid every card and earns the Joker." in GAME.narrate(state, None, 4)
    assert lay(state, "2,3,11").scores[0] == before + 11 % 4
    assert {"joker 0 spent", "used 0 2 3 4 5 6 7 8 9"} <= set(state.view(0))


def test_the_joker_is_earned_at_most_once():
    state = lay(start("modulo", rounds=9), *EVERY_CARD, "11,2,3", *EVERY_CARD)
    assert (state.joker(0), len(state.legal(0))) == ("spent", 336)


def test_both_seats_see_all_past_rounds():
    state = lay(start("modulo"), *EVERY_CARD)
    assert state.events_for(0) == state.events_for(1)
    assert [event for event in state.events_for(1) if event.startswith("played 0")] == [
        f"played 0 {move}" for move in EVERY_CARD
    ]


def test_no_move_of_a_round_with_a_forfeit_is_played():
    record = referee(GAME, [Scripted("2,5,9"), Scripted("6,7,8", "2,3,4")])
    assert [(seat.score, seat.rank) for seat in record.players] == [(4, 2), (2, 1)]
    assert len(record.moves) == 2


@pytest.mark.parametrize("typed", ["2,5,9", "2 5 9", "2, 5, 9", "259", "2-5-9"])
def test_a_person_may_separate_the_cards_in_any_way(typed):
    assert GAME.read_move(start("modulo"), 0, typed) == "2,5,9"


def test_a_person_may_call_the_joker_j_once_it_is_ready():
    state = lay(start("modulo"), *EVERY_CARD)
    assert GAME.read_move(state, 0, "2 J 9") == "2,11,9"
    with pytest.raises(ValueError, match="earned by laying"):
        GAME.read_move(state, 1, "2 J 9")


@given(st.integers(1, 30), st.integers())
def test_the_totals_are_the_sum_of_the_places_by_the_rule_of_division(rounds, seed):
    state, random = start("modulo", rounds=rounds), Random(seed)
    while state.to_move():
        random_step(state, random)
    totals = [0, 0]
    for laid in state.laid:
        for cards in zip(*laid, strict=True):
            small, large = sorted(cards)
            if large % small:
                totals[cards.index(large)] += large % small
            elif large != small:
                totals[cards.index(small)] += large // small
    assert (len(state.laid), state.scores) == (rounds, totals)
