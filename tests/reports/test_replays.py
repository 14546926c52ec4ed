import json
from itertools import product

import pytest

from arena.games import Chance
from arena.games.builtin.remainder import Remainder
from arena.games.registry import load_game
from arena.games.settings import default_settings
from arena.reports.frames import difference
from arena.reports.replays import replay_data
from arena.store.reader import open_results

SIMPLE = [None, 0, "a", [], [0], [0, 1], {}, {"x": 0}, {"y": 0}, {"x": [0]}]
VALUES = [*SIMPLE, *map(list, product(SIMPLE, repeat=2)), *({"x": part, "y": 0} for part in SIMPLE)]


def changed(old, change):
    """What replay.js does."""
    if isinstance(change, list):
        if len(change) == 1:
            return change[0]
        return [thing for piece in change[1] for thing in (piece if len(piece) == 1 else old[piece[0] : sum(piece)])]
    if isinstance(old, list):
        return [changed(part, change[str(at)]) if str(at) in change else part for at, part in enumerate(old)]
    return old | {key: changed(old[key], part) for key, part in change.items()}


def test_a_difference_turns_the_old_value_into_the_new():
    for old, new in product(VALUES, repeat=2):
        assert changed(old, json.loads(json.dumps(difference(old, new)))) == new


def test_a_picture_may_share_a_list_with_the_live_state(cup):
    class Careless(Remainder):
        def picture(self, state, viewer):
            return {"scores": state.scores}

    with open_results(cup) as results:
        record = next(record for record in results.records() if len(record.moves) > 4)
    frame, scores = None, []
    for change in json.loads(json.dumps(replay_data(Careless(), record)["whole"])):
        frame = changed(frame, change)
        scores.append(frame[0]["scores"])
    assert (scores[0], scores[-1]) == ([0, 0], [seat.score for seat in record.players])


@pytest.mark.parametrize("seats", [2, 4])
def test_a_seats_picture_is_the_same_however_the_face_down_tiles_lie(seats):
    game, chance = load_game("twoormore"), Chance(7)
    state = game.start(default_settings(game), seats, Chance(seats))
    phases = set()
    while moving := state.to_move():
        phases.add(state.phase)
        pictures, board = [game.picture(state, seat) for seat in range(seats)], state.board
        state.board = {cell: tile + 100 for cell, tile in board.items()}
        assert [game.picture(state, seat) for seat in range(seats)] == pictures
        state.board = board
        state.play({moving[0]: chance.choice(state.legal(moving[0]))})
    assert phases == {"flip", "return", "shift"}


def test_only_the_shifter_and_the_onlooker_see_which_cells_were_swapped():
    game, chance = load_game("twoormore"), Chance(2)
    state = game.start(default_settings(game), 2, Chance(1))
    while state.phase != "shift":
        state.play({state.mover: chance.choice(state.legal(state.mover))})
    shifter, swap = state.mover, state.legal(state.mover)[0]
    state.play({shifter: swap})
    cells = tuple(swap.split("-"))
    assert [game.picture(state, viewer)["moved"] for viewer in (shifter, None, 1 - shifter)] == [cells, cells, ()]
