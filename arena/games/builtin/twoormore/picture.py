"""A position of TwoOrMore as JSON, for view.js to draw."""

from typing import Any

from arena.games.builtin.twoormore.rules import TwoOrMoreState
from arena.games.builtin.twoormore.tiles import CELLS

_FACE_DOWN = 0


def picture(state: TwoOrMoreState, viewer: int | None) -> dict[str, Any]:
    """The position as JSON, as `viewer` may see it.

    `board` goes from a1, a2 and so on to f6: None for an empty cell, 0 for a tile whose value `viewer` cannot see.
    `flipped` is the cells and tiles of this turn, or of the turn just missed, which every seat saw.
    """
    board = state.board
    flipped = state.faceup or state.missed
    return {
        "board": list(map((board if viewer is None else dict.fromkeys(board, _FACE_DOWN)).get, CELLS)),
        "flipped": tuple(flipped.items()),
        "missed": bool(state.missed),
        "moved": () if flipped else _cells_just_moved(state, viewer),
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


def _cells_just_moved(state: TwoOrMoreState, viewer: int | None) -> tuple[str, ...]:
    """The cells of the last return or shift. They come from the viewer's events, so another's shift has none."""
    for event in reversed(state.events_for(viewer, max(0, len(state.events) - 2))):
        kind, *words = event.split()
        if kind in ("returned", "shifted"):
            return tuple(word for word in words if word in CELLS)
    return ()
