"""The time control: how long each seat may take for its next move."""

from collections.abc import Iterable

from arena.referee.limits import Limits, milliseconds
from arena.referee.record import Move


class TimeControl:
    """One game's limit for a move and, under `limits.game`, each seat's remaining time."""

    def __init__(self, limits: Limits, seats: int) -> None:
        self._move_ms = milliseconds(limits.move)
        self._clocks = None if limits.game is None else [limits.game * 1000] * seats

    def allowed(self, seat: int) -> tuple[int, int | None]:
        """The milliseconds for this move, and those left for the game if it has a limit."""
        if self._clocks is None:
            return self._move_ms, None
        clock = max(0, int(self._clocks[seat]))
        return min(self._move_ms, clock), clock

    def charge(self, moves: Iterable[Move]) -> None:
        if self._clocks is not None:
            for move in moves:
                self._clocks[move.seat] -= move.ms
