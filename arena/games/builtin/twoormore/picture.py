"""A position of TwoOrMore as JSON, for view.js to draw."""

from typing import Any

from arena.games.builtin.twoormore.rules import TwoOrMoreState
from arena.games.builtin.twoormore.tiles import CELLS, MAX_FLIPS, TOKENS, TOKENS_TO_WIN

_FACE_DOWN = 0


def picture(state: TwoOrMoreState, viewer: int | None) -> dict[str, Any]:
    """The position as JSON, as `viewer` may see it.

    `board` goes from a1, a2 and so on to f6: None for an empty cell, 0 for a tile whose value `viewer` cannot see.
    `flipped` is the cells and tiles of this turn, or of the turn just missed, which every seat saw.
    `moved` is the cells of the return or shift just made, and `returned` is the tile of that return.
    """
    board = state.board
    flipped = state.faceup or state.missed or _flips_of_sixth_token(state)
    moved, returned = ((), None) if flipped else _just_moved(state, viewer)
    return {
        "board": list(map((board if viewer is None else dict.fromkeys(board, _FACE_DOWN)).get, CELLS)),
        "flipped": tuple(flipped.items()),
        "missed": bool(state.missed),
        "moved": moved,
        "returned": returned,
        "phase": state.phase,
        "mover": state.mover,
        "need": state.flips_needed(state.mover),
        "shifts_left": state.shifts_left,
        "token": state.token,
        "bag": len(state.bag),
        "aside": list(state.aside),
        "tokens": list(map(list, state.tokens)),
        "kept": list(map(list, state.kept)),
        "playing": list(state.playing),
        "champion": state.champion,
    }


def _flips_of_sixth_token(state: TwoOrMoreState) -> dict[str, int]:
    """The cells and tiles of the turn that has won the game, if a sixth token has."""
    if state.champion is None or len(state.tokens[state.champion]) < TOKENS_TO_WIN:
        return {}
    flips = [event.split() for event in state.events_for(None, -MAX_FLIPS - 1) if event.startswith("flipped")]
    return {cell: int(tile) for _, _, cell, tile in flips}


def _just_moved(state: TwoOrMoreState, viewer: int | None) -> tuple[tuple[str, ...], int | None]:
    """The cells of the last return or shift, and a return's tile. Another's shift has no cells in a viewer's events."""
    for event in reversed(state.events_for(viewer, -2 * len(TOKENS))):
        match event.split():
            case ["returned", _, tile, cell]:
                return (cell,), int(tile)
            case ["shifted", _, *cells]:
                return tuple(cells), None
            case ["flipped", *_]:
                break
    return (), None
