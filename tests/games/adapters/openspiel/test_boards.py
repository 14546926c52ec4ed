"""The scenes of OpenSpiel's games, against positions whose look is known."""

from importlib.util import find_spec
from random import Random

import pytest

from arena.games.registry import load_game
from tests.games.playing import random_step, start, take


@pytest.fixture(autouse=True)
def extra(need):
    need(find_spec("pyspiel"), "the openspiel extra")


def picture(title, moves, viewer=None, **options):
    state = start(f"openspiel:{title}", **options)
    take(state, *moves.split())
    return load_game(f"openspiel:{title}").picture(state, viewer), state


def cells(shown, colour):
    return {thing[1:3] for thing in shown["things"] if thing[3] == colour and thing[4] > 0.5}


@pytest.mark.parametrize(
    ("title", "options"),
    [
        ("tic_tac_toe", {}),
        ("connect_four", {"rows": 4, "columns": 12}),
        ("othello", {}),
        ("go", {"board_size": 2}),
        ("go", {"board_size": 10}),
        ("go", {"handicap": 4, "max_game_length": 10}),
        ("chess", {"chess960": True}),
    ],
)
def test_every_legal_move_has_its_own_click_on_the_board_and_the_end_has_a_reason(title, options):
    game, random = load_game(f"openspiel:{title}"), Random(1)
    state = start(game.name, **options)
    while seats := state.to_move():
        shown = game.picture(state, seats[0])
        width, height = shown["scene"]["size"]
        assert {click[0] for click in shown["clicks"]} == set(state.legal(seats[0]))
        assert len({click[1:] for click in shown["clicks"]}) == len(shown["clicks"])
        assert all(0 <= click[-2] < width and 0 <= click[-1] < height for click in shown["clicks"] if click[2:])
        assert game.picture(state, 1 - seats[0])["clicks"] == []
        random_step(state, random)
    assert state.termination


def test_stones_lie_where_their_moves_say_and_the_last_is_marked():
    shown, _ = picture("go", "B_a1 W_j9", board_size=9)
    assert (cells(shown, "black"), cells(shown, "white"), shown["things"][-1][1:4]) == (
        {(0, 8)},
        {(8, 0)},
        (8, 0, "red"),
    )
    assert (shown["scene"]["columns"][8], shown["scene"]["rows"][0]) == ("J", "9")
    shown, _ = picture("othello", "c4")
    assert (cells(shown, "black"), shown["things"][-1][1:3]) == ({(2, 3), (3, 3), (4, 3), (3, 4)}, (2, 3))
    shown, _ = picture("connect_four", "x2 o2")
    assert (cells(shown, "red"), cells(shown, "yellow"), shown["things"][-1][1:3]) == ({(2, 5)}, {(2, 4)}, (2, 4))


def test_chess_has_the_viewers_side_at_the_bottom_and_marks_the_last_move_and_a_check():
    shown, state = picture("chess", "f3 e5 g4 Qh4#", viewer=0)
    assert (shown["sides"]["0"][0], shown["scene"]["rows"][-1], state.termination) == ("Black", "8", "checkmate")
    assert (cells(shown, "highlight"), cells(shown, "red")) == ({(4, 7), (0, 3)}, {(3, 0)})
    shown, _ = picture("chess", "e4 e5 Nf3 Nf6 Bc4 Bc5", viewer=1)
    assert ("O-O", "", 4, 7, 6, 7) in shown["clicks"]


def test_a_board_too_large_for_a_scene_is_text():
    assert "text" in picture("connect_four", "", columns=201)[0]
    assert len(picture("connect_four", "", viewer=0, columns=200, rows=200)[0]["things"]) == 40_000
