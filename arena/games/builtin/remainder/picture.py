"""A position of Remainder as JSON, for view.js to draw."""

from typing import Any

from arena.games.builtin.narration import division
from arena.games.builtin.remainder.rules import RemainderState


def picture(state: RemainderState, viewer: int | None) -> dict[str, Any]:
    """The position as JSON.

    `taken` has an item for each of `divisors`: None, or the turn, the seat and the points of the move that used it.
    `divisions` has each seat's last division.
    """
    taken = {divisor: [turn, seat, target % divisor] for turn, (seat, divisor, target) in enumerate(state.turns)}
    divisions = {seat: division(target, divisor) for seat, divisor, target in state.turns[-2:]}
    return {
        "first_target": state.first_target,
        "target": state.target,
        "divisors": state.divisors,
        "taken": list(map(taken.get, state.divisors)),
        "divisions": [divisions.get(seat, "") for seat in (0, 1)],
        "scores": list(state.scores),
        "to_move": list(state.to_move()),
    }
