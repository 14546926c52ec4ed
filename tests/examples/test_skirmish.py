import pytest

from arena.games import Chance
from arena.games.conformance import check_game


@pytest.fixture
def battle(example):
    """A game on a board of 9, with each seat's units at the given cells."""

    def place(*armies):
        state = example("skirmish")["Battle"](9, len(armies[0]), 10, Chance(0))
        for army, cells in zip(state.armies, armies, strict=True):
            for unit, cell in zip(army.values(), cells, strict=True):
                unit.cell = cell
        return state

    return place


def may_know(state, seat):
    own = state.armies[seat]
    seen = {
        (enemy.cell, enemy.health)
        for enemy in state.armies[1 - seat].values()
        for unit in own.values()
        if abs(unit.cell[0] - enemy.cell[0]) + abs(unit.cell[1] - enemy.cell[1]) <= 3
    }
    return own, seen, state.scores, state.turns, state.termination, state.events_for(seat)


def test_it_conforms_and_shows_nothing_in_the_fog(example):
    game = example("skirmish")["Skirmish"]()
    assert check_game(game, {"size": "7", "units": "3", "turns": "8"}, may_know=may_know, games=4).lookalikes


def test_orders_have_one_plain_form_and_a_mistake_is_explained(battle):
    state = battle([(0, 0), (0, 2)], [(8, 0), (8, 2)])
    assert (state.parse(0, "1:N  0:e"), state.parse(0, "")) == ("0:e 1:n", "")
    for text, words in (("0:up", "is no order"), ("7:n", "no unit 7"), ("0:n 0:s", "two orders")):
        with pytest.raises(ValueError, match=words):
            state.parse(0, text)


def test_a_unit_stays_at_an_edge_and_when_another_wants_its_cell(battle):
    state = battle([(0, 0), (3, 3)], [(8, 0), (5, 3)])
    state.play({0: "0:w 1:e", 1: "0:s 1:w"})
    assert [unit.cell for army in state.armies for unit in army.values()] == [(0, 0), (3, 3), (8, 1), (5, 3)]
    assert [line for line in state.view(0) if line.startswith("enemy")] == ["enemy 5 3 3"]


def test_three_hits_remove_a_unit_and_the_last_army_scores_the_turns_left(battle):
    state = battle([(4, 4)], [(5, 4)])
    for _ in range(3):
        state.play({0: "0:e", 1: ""})
    assert (state.scores, state.events_for(0), state.events_for(1)) == ([3 + 3 * 7, 0], [], ["lost 0"])


def test_its_bots_beat_chance(tournament):
    _, records = tournament("skirmish", {"size": 7, "units": 4, "turns": 12})
    assert [seat.rank for record in records for seat in record.players if seat.bot == "random"] == [2] * 4
