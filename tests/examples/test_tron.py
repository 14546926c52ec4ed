import inspect
import textwrap
from pathlib import Path

import pytest

from arena.games.conformance import check_game


def race(example, *rows, seats=2):
    return example("tron")["Race"](seats, {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)})


def test_it_conforms_on_every_map_with_two_to_four_seats(example):
    def may_know(state, seat):
        return state.trails, state.alive, state.events

    assert check_game(example("tron")["Tron"](), may_know=may_know).lookalikes


@pytest.mark.parametrize(("move", "scores"), [("up", [0, 1]), ("down", [0, 1]), ("left", [1, 1]), ("right", [0, 0])])
def test_an_edge_a_wall_and_a_shared_cell_are_crashes(example, move, scores):
    state = race(example, ".0.1", ".#..")
    state.play({0: move, 1: "left"})
    assert (state.scores, bool(state.to_move())) == (scores, scores == [1, 1])


def test_riders_cannot_swap_places_and_the_others_ride_on_until_they_meet_a_trail(example):
    state = race(example, "01..", "2..3", seats=4)
    state.play({0: "right", 1: "left", 2: "right", 3: "up"})
    assert (state.to_move(), state.events) == ([2, 3], ["crashed 0", "crashed 1"])
    state.play({2: "left", 3: "left"})
    assert (state.scores, state.termination) == ([0, 0, 1, 2], "one rider is left")


def test_a_map_with_no_start_for_a_seat_is_refused(example):
    with pytest.raises(ValueError, match=r"open\.txt must have one 4"):
        example("tron")["Tron"]().check({"map": "open.txt"}, 5)


def test_its_bots_beat_chance(tournament):
    _, records = tournament("tron", {"map": "open"})
    assert {max(record.players, key=lambda seat: seat.rank).bot for record in records} == {"random"}


def test_the_docs_show_its_own_board(example):
    code = textwrap.dedent(inspect.getsource(example("tron")["Tron"].scene))
    assert f"```python\n{code}```" in (Path(__file__).parents[2] / "docs/drawing.md").read_text(encoding="utf-8")
