"""TwoOrMore's rules and protocol lines."""

from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.games.builtin.twoormore import GAME
from arena.games.builtin.twoormore.tiles import CELLS, TILES, TOKENS, SubsetSums, group_summing_to
from tests.games.builtin.twoormore.positions import forfeit, position
from tests.games.playing import AtRandom, Scripted, random_step, referee, start, take

# With token 11, a1 and a2 win; a5 and a6 make token 1.
BOARD = [18, -7, -13, 2, 5, -4]


def won(**settings):
    state = position(BOARD, 11, **settings)
    take(state, "a1", "a2")
    return state


def test_the_deal_has_every_tile_once_and_differs_by_seed():
    boards = [start("twoormore", deal=deal).board for deal in (1, 2)]
    assert sorted(boards[0].values()) == [*range(-18, 0), *range(1, 19)]
    assert boards[0] != boards[1]


def test_two_to_six_may_play():
    assert list(GAME.seats) == [2, 3, 4, 5, 6]


@pytest.mark.parametrize("cells", [("a1", "a2"), ("a3", "a4")])
def test_token_11_is_won_by_18_and_minus_7_or_by_minus_13_and_2(cells):
    assert take(position(BOARD, 11), *cells)[-1] == "won 0 11"


def test_three_tokens_mean_five_flips_and_all_must_be_made():
    state = position([13, 7, -11, -3, 1, 9], 7, held=(3, 0))
    assert take(state, "a2") == ["flipped 0 a2 7"]
    assert take(state, "a1", "a3", "a4", "a5")[-1] == "won 0 7"
    assert GAME.narrate(state, 1, len(state.events) - 1) == ["Seat 0 wins token 7: 7 + 13 - 11 - 3 + 1 = 7."]


def test_a_face_up_cell_is_on_the_board_line_but_not_legal_and_need_is_each_seats_own():
    state = position(BOARD, 11, held=(0, 1))
    take(state, "a2")
    lines = [
        "phase flip",
        "token 11",
        "need 2",
        "board a1 a2 a3 a4 a5 a6",
        "faceup -7",
        "scores 0 1",
        "kept 0",
        "kept 1",
    ]
    assert state.view(0) == lines
    assert "need 3" in state.view(1)
    assert list(state.legal(0)) == ["a1", "a3", "a4", "a5", "a6"]


def test_after_a_miss_all_have_seen_the_tiles_they_lie_where_they_lay_and_nobody_shifts():
    state = position(BOARD, 11)
    take(state, "a1", "a3")
    assert state.events_for(1)[-3:] == ["flipped 0 a1 18", "flipped 0 a3 -13", "missed 0"]
    assert (state.phase, state.to_move(), list(state.board.values())) == ("flip", (1,), BOARD)
    assert "faceup" in state.view(1)


def test_the_next_seat_returns_either_tile_to_any_empty_cell():
    state = won(held=(0, 0, 0))
    assert state.to_move() == (1,)
    assert set(state.legal(1)) == {f"{tile}@{cell}" for tile in (18, -7) for cell in ("a1", "a2", *CELLS[6:])}
    assert state.view(1) == [
        *["phase return", "token 11", "need 2", "board a3 a4 a5 a6", "faceup 18 -7", "scores 1 0 0"],
        *["kept 0", "kept 1", "kept 2", "winner 0"],
    ]


def test_the_returned_tile_and_the_kept_tiles_are_public():
    state = won()
    take(state, "-7@c4")
    assert state.events_for(0)[-1] == "returned 1 -7 c4"
    assert state.view(1) == [
        *["phase shift", "token 11", "need 2", "board a3 a4 a5 a6 c4", "faceup", "scores 1 0"],
        *["kept 0 18", "kept 1", "winner 0", "left 3"],
    ]


def test_a_shift_swaps_two_cells_and_only_the_shifter_is_told_which():
    state = won()
    take(state, "-7@c4", "a3-c4", "a4-f6")
    assert state.board == {"a3": -7, "a5": 5, "a6": -4, "c4": -13, "f6": 2}
    assert state.events_for(1)[-2:] == ["shifted 1 a3 c4", "shifted 1 a4 f6"]
    assert state.events_for(0)[-2:] == ["shifted 1", "shifted 1"]
    assert {"board a3 a5 a6 c4 f6", "left 1"} <= set(state.view(0))


def test_a_shift_needs_a_tile_on_one_of_its_cells():
    state = won()
    take(state, "-7@c4", "a4-f6")
    swaps = [f"{one}-{other}" for one, other in combinations(CELLS, 2) if {one, other} & set(state.board)]
    assert list(state.legal(1)) == [*swaps, "done"]


@pytest.mark.parametrize(
    ("shifts", "moves", "events"), [(0, [], []), (3, ["done"], []), (2, ["a3-a4"] * 2, ["shifted 1 a3 a4"] * 2)]
)
def test_after_its_shifts_the_opponent_starts_on_a_new_token(shifts, moves, events):
    state = won(shifts=shifts, held=(0, 0, 0))
    assert take(state, "-7@c4", *moves) == ["returned 1 -7 c4", *events, "drawn 1"]
    assert (state.phase, state.to_move()) == ("flip", (1,))


def test_exactly_k_kept_tiles_that_sum_to_zero_win_ahead_of_more_tokens():
    state = position([-5, 9, 7, 1, 2], 11, held=(1, 4), kept=[5])
    take(state, "a1", "a2", "a3")
    assert state.to_move(), "zero counts only once the tile has gone back"
    take(state, "7@a1")
    assert not state.to_move()
    assert state.scores == [2, 4]
    assert state.merit(0) > state.merit(1)
    assert GAME.narrate(state, 1, len(state.events) - 1)[-1] == "Seat 0 reaches zero: -5 + 5 = 0."


@pytest.mark.parametrize(("kept", "back"), [(5, "-5@a1"), (-4, "7@a1")], ids=["the tile went back", "three tiles"])
def test_no_other_zero_wins(kept, back):
    state = position([-5, 9, 7, 1, 2], 11, held=(1, 0), kept=[kept])
    take(state, "a1", "a2", "a3", back)
    assert state.phase == "shift"


def test_a_sixth_token_ends_the_game_with_no_tile_going_back():
    state = position([1, 2, 3, 4, 5, 6, 8, 9], 29, held=(5, 0))
    assert take(state, *CELLS[:7])[-1] == "won 0 29"
    assert (state.to_move(), state.champion, len(state.kept[0])) == ((), 0, 7)


def test_a_seat_that_needs_more_tiles_than_the_board_holds_is_skipped():
    state = position(BOARD, 11, held=(0, 5, 4))
    assert take(state, "a1", "a3")[-2:] == ["missed 0", "skipped 1"]
    assert state.to_move() == (2,), "six tiles are just enough for four tokens"


def test_attempts_and_skips_together_use_up_the_patience_and_the_seat_that_was_due_moves():
    state = position(BOARD, 11, held=(0, 5, 0), patience=3)
    take(state, "a1", "a3")
    assert take(state, "a1", "a3")[-3:] == ["missed 2", "aside 11", "drawn 1"]
    assert state.to_move() == (0,)
    assert take(state, "a1", "a3")[-1] == "skipped 1", "the count starts again"


def test_a_token_that_nobody_could_make_is_set_aside_when_drawn():
    assert take(won(bag=[29], shifts=0), "-7@a1")[1:] == ["drawn 29", "aside 29"]


def test_a_token_stays_if_any_one_seat_could_make_its_negative():
    # From -7, -13, 2, 5 and -4, only three tiles reach 24 either way: seat 0 has three flips, and seat 1 two.
    state = won(bag=[24], shifts=0)
    assert take(state, "-7@a1")[1:] == ["drawn 24"]
    assert state.to_move() == (1,)


def test_the_last_token_has_its_return_but_no_shift_and_the_seats_rank_by_tokens():
    state = won(bag=[], held=(0, 1, 0))
    assert take(state, "-7@a1") == ["returned 1 -7 a1"]
    assert (state.to_move(), state.champion) == ((), None)
    assert [state.merit(seat) for seat in range(3)] == [1, 1, 0]


def test_the_last_token_can_still_win_by_zero():
    state = position([-5, 9, 7], 11, held=(1, 4), kept=[5], bag=[])
    take(state, "a1", "a2", "a3", "7@a1")
    assert state.champion == 0


def test_five_tokens_each_with_six_tiles_left_is_a_draw():
    state = position([1, 2, 3, 4, 5, 8, -1, -2, -3, -4, -5], 23, held=(4, 5), kept=range(9, 19), shifts=0)
    assert take(state, *CELLS[:6], "8@a1")[-2:] == ["drawn 1", "aside 1"]
    assert (len(state.board), len(state.kept[0])) == (6, 15)
    assert (state.to_move(), state.merit(0), state.merit(1)) == ((), 5, 5)


def test_a_forfeit_in_mid_turn_turns_the_tiles_back_with_no_miss_and_kept_tiles_stay_off():
    state = position(BOARD, 11, held=(1, 0, 0), kept=[9])
    take(state, "a1")
    assert forfeit(state, 0) == []
    assert {"faceup", "kept 0 9", "scores 1 0 0"} <= set(state.view(1))
    assert list(state.legal(1)) == list(CELLS[:6])
    take(state, "a1", "a3", "a1", "a2")
    assert state.to_move() == (1,), "the opponent of the last seat is the first that is still in"


def test_the_next_seat_takes_over_a_return_and_then_the_shifts_that_are_left():
    state = won(held=(0, 0, 0, 0))
    forfeit(state, 1)
    assert take(state, "-7@a1", "a3-a4") == ["returned 2 -7 a1", "shifted 2 a3 a4"]
    forfeit(state, 2)
    assert "left 2" in state.view(3)
    take(state, "done")
    assert (state.phase, state.to_move()) == ("flip", (3,))


def test_a_token_that_only_the_forfeited_seat_could_make_is_set_aside():
    state = position(BOARD, 24, held=(1, 0, 0))
    assert forfeit(state, 0) == ["aside 24", "drawn 1"]
    assert state.to_move() == (1,)


def test_seats_that_fail_at_the_start_never_move():
    state = start("twoormore", 4)
    forfeit(state, 0, 2)
    assert (state.to_move(), state.playing) == ((1,), [1, 3])


def test_the_later_forfeit_ranks_higher_and_the_last_seat_left_ranks_first():
    record = referee(GAME, [Scripted("a1"), Scripted(), AtRandom(0)])
    assert [seat.rank for seat in record.players] == [3, 2, 1]


@given(st.lists(st.sampled_from(TILES), unique=True, max_size=11), st.integers(1, 7), st.integers(-130, 130))
def test_sums_agree_with_trying_every_group(tiles, count, total):
    possible = {sum(group) for group in combinations(tiles, count)}
    sums = SubsetSums(tiles)
    assert {value for value in range(-130, 131) if sums.has(count, value)} == possible
    for goal in [total, *list(possible)[:3]]:
        group = group_summing_to(tiles, count, goal)
        assert (len(set(group) & set(tiles)), sum(group)) == ((count, goal) if goal in possible else (0, 0))


@given(st.integers(2, 6), st.integers(0, 4), st.integers(1, 20), st.integers(0, 2**64))
def test_no_tile_or_token_is_ever_lost(seats, shifts, patience, deal):
    state, random = start("twoormore", seats, deal, shifts=shifts, patience=patience), Random(deal)
    while state.to_move():
        on_offer = state.faceup.values() if state.phase == "return" else []
        assert sorted([*state.board.values(), *on_offer, *(tile for kept in state.kept for tile in kept)]) == [*TILES]
        random_step(state, random)
    assert sorted([*state.bag, *state.aside, *(token for held in state.tokens for token in held)]) == [*TOKENS]
    assert [len(kept) for kept in state.kept] == [held * (held + 1) // 2 for held in state.scores]
