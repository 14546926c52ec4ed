"""What TwoOrMore shows to people, the moves that they may type, and its hints."""

import pytest

from arena.games.builtin.twoormore import GAME
from tests.games.builtin.twoormore.positions import position
from tests.games.playing import take

BOARD = [18, -7, -13, 2, 5, -4]
TO_RETURN = ["a1", "a2"]
TO_SHIFT = ["a1", "a2", "-7@c4"]


def after(*moves, **settings):
    state = position(BOARD, 11, **settings)
    take(state, *moves)
    return state


def test_a_seat_is_shown_the_tiles_of_this_turn_and_an_onlooker_all_of_them():
    state = after("a3")
    assert [line[:7] for line in GAME.draw(state, 1)[3:5]] == ["2 [   ]", "3 [-13]"]
    assert [line[:7] for line in GAME.draw(state, None)[3:5]] == ["2 ( -7)", "3 [-13]"]


def test_the_tiles_of_a_miss_are_in_the_glimpse_and_not_in_the_drawing():
    state = after("a1", "a3")
    assert "[-13]" in "".join(GAME.glimpse(state))
    assert "-13" not in "".join(GAME.draw(state, 1))
    assert GAME.narrate(state, 1, len(state.events) - 1) == ["Seat 0 misses: 18 - 13 = 5."]
    take(state, "a5")
    assert not GAME.glimpse(state)


def test_a_returned_tile_is_in_the_picture_until_it_may_have_been_moved():
    state = after(*TO_SHIFT)
    assert [GAME.picture(state, 0)[key] for key in ("moved", "returned")] == [("c4",), -7]
    take(state, "a3-c4")
    assert [GAME.picture(state, 0)[key] for key in ("moved", "returned")] == [(), None]


def test_the_flips_that_win_a_sixth_token_are_in_the_last_picture():
    tiles = [1, 2, 3, 4, 5, 6, -10]
    state = position([*tiles, 18], 11, held=(5, 0))
    cells = list(state.board)[:7]
    take(state, *cells)
    assert GAME.picture(state, 1)["flipped"] == tuple(zip(cells, tiles, strict=True))


@pytest.mark.parametrize(
    ("moves", "typed", "meant"),
    [
        ([], "A3", "a3"),
        (TO_RETURN, "-7 c4", "-7@c4"),
        (TO_RETURN, "C4, +18", "18@c4"),
        (TO_RETURN, "18 on a1", "18@a1"),
        (TO_SHIFT, "c4 a3", "a3-c4"),
        (TO_SHIFT, "DONE", "done"),
    ],
)
def test_a_person_may_type_a_move_loosely(moves, typed, meant):
    state = after(*moves)
    assert GAME.read_move(state, state.mover, typed) == meant


@pytest.mark.parametrize(
    ("moves", "typed", "why"),
    [
        ([], "a1 a2", "one at a time"),
        ([], "f6", "no tile on f6"),
        (["a1"], "a1", "already face up"),
        (TO_RETURN, "7 c4", "just flipped: 18 -7"),
        (TO_RETURN, "18 a3", "a3 holds a tile"),
        (TO_RETURN, "18", "a tile and an empty cell"),
        (TO_SHIFT, "a3 a3", "two different cells"),
        (TO_SHIFT, "f5 f6", "must hold a tile"),
    ],
)
def test_a_mistyped_move_is_explained(moves, typed, why):
    state = after(*moves)
    with pytest.raises(ValueError, match=why):
        GAME.read_move(state, state.mover, typed)


def test_a_hint_uses_the_tiles_that_have_been_seen_and_no_others():
    assert "cannot make 11 or -11 in 2 flips. Try a2" in GAME.advise(after("a1", "a3"), 1)
    assert GAME.advise(after("a1", "a3", "a4"), 1) == "Flip a3 (-13): that wins the token."


def test_a_hint_follows_a_seats_own_shifts_and_doubts_anothers():
    state = after("a5", "a6", "a1", "a2", "-7@c4", "a5-f6", "done")
    assert GAME.advise(state, 0) == "Flip f6 (5), then a6 (-4): that wins the token."
    state = after("a5", "a6", "a1", "a2", "-7@c4", "a3-a5", "done", "a4", "c4", bag=[3])
    assert GAME.advise(state, 1).endswith("unless a shift has moved a tile.")


def test_a_hint_names_the_tile_that_denies_zero():
    state = position([-5, 9, 7], 11, held=(1, 0), kept=[5])
    take(state, "a1", "a2", "a3")
    assert GAME.advise(state, 1).startswith("Put back -5: with any other, seat 0 reaches zero")


def test_a_hint_never_names_a_kept_tile_though_a_shift_fills_its_cell():
    # Seat 0 keeps the 18 from a1, and 18 - 7 - 4 would make the next token.
    state = after(*TO_SHIFT, "a1-a3", "done", "a5", "a6", bag=[7])
    assert GAME.advise(state, 0) == (
        "The tiles seen so far cannot make 7 or -7 in 3 flips. Try a1, whose tile you do not know."
    )
