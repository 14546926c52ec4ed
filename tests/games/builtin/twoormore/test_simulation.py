"""Checks all of TwoOrMore's rules at once, against figures that are known from other simulations."""

from random import Random
from statistics import median

from arena.games.builtin.twoormore.tiles import group_summing_to
from tests.games.playing import start


def remembered_move(state, seen, random):
    """The move of a perfect memory: towards a win from tiles that anyone has flipped, or else a new tile."""
    legal = state.legal(state.mover)
    if state.phase != "flip":
        return random.choice(legal)
    cells = {state.board[cell]: cell for cell in legal if state.board[cell] in seen}
    for goal in (state.token, -state.token):
        left = state.flips_needed(state.mover) - len(state.faceup)
        if group := group_summing_to(list(cells), left, goal - sum(state.faceup.values())):
            return cells[group[0]]
    return random.choice([cell for cell in legal if state.board[cell] not in seen] or legal)


def simulate(remembers, games):
    for deal in range(games):
        state, random, seen = start("twoormore", len(remembers), deal), Random(deal), set()
        while state.to_move():
            seat = state.mover
            move = remembered_move(state, seen, random) if remembers[seat] else random.choice(state.legal(seat))
            if state.phase == "flip":
                seen.add(state.board[move])
            state.apply({seat: move})
        yield state


def turns(state):
    return sum(event.startswith(("missed", "won")) for event in state.events_for(None))


def test_two_random_players_take_about_145_turns_and_nearly_always_end_at_zero():
    games = list(simulate([False, False], 300))
    assert 125 <= median(map(turns, games)) <= 165
    assert sum(state.champion is not None and max(state.scores) < 6 for state in games) >= 285


def test_two_players_with_perfect_memory_take_about_10_turns():
    assert 9 <= median(map(turns, simulate([True, True], 200))) <= 12


def test_perfect_memory_nearly_always_beats_random_play():
    assert sum(state.champion == 1 for state in simulate([False, True], 200)) >= 196


def test_with_perfect_memory_the_bag_runs_out_in_about_4_in_100_games_of_four_and_36_of_six():
    assert 2 <= sum(state.champion is None for state in simulate([True] * 4, 200)) <= 18
    assert 52 <= sum(state.champion is None for state in simulate([True] * 6, 200)) <= 92
