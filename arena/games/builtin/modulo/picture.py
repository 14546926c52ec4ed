"""A position of Modulo as JSON, for view.js to draw. Cards enter the state only once both seats have laid."""

from typing import Any

from arena.games.builtin.modulo.rules import CARDS, JOKER, ModuloState, score_place, score_round

_MAX_ROUNDS_SHOWN = 8


def picture(state: ModuloState, viewer: int | None) -> dict[str, Any]:
    """The position as JSON.

    `places` are those of the last round played, and `recent` has both seats' points in each of the last few rounds.
    """
    recent = state.laid[-_MAX_ROUNDS_SHOWN:]
    return {
        "rounds": state.rounds,
        "played": len(state.laid),
        "scores": list(state.scores),
        "cards": [*CARDS, JOKER],
        "used": [state.used(seat) for seat in (0, 1)],
        "joker": [state.joker(seat) for seat in (0, 1)],
        "places": [_place(first, second) for first, second in zip(*recent[-1], strict=True)] if recent else [],
        "recent": [score_round(*laid) for laid in recent],
    }


def _place(first: int, second: int) -> list[Any]:
    """One place as JSON: the two cards, the points of each, and the reason."""
    larger, smaller = max(first, second), min(first, second)
    quotient, remainder = divmod(larger, smaller)
    reason = f"{larger} ÷ {smaller} " + (f"leaves {remainder}" if remainder else f"= {quotient} exactly")
    return [(first, second), score_place(first, second), "equal" if first == second else reason]
