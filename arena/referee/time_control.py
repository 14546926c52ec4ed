"""The time control: how long each seat may take for its next move."""

from collections.abc import Iterable, Sequence

from arena.referee.limits import Limits, milliseconds
from arena.referee.record import Move


class TimeControl:
    """Each seat's limit for a move and, under `limits.game`, its remaining time."""

    def __init__(self, limits: Sequence[Limits]) -> None:
        self._move_ms = [milliseconds(own.move) for own in limits]
        self._clocks = {seat: own.game * 1000 for seat, own in enumerate(limits) if own.game is not None}
        self.has_clocks = bool(self._clocks)
        self.allowed = [self._allowed(seat) for seat in range(len(limits))]
        """By seat, the milliseconds for its next move, and those left for the game if that has a limit."""

    def charge(self, moves: Iterable[Move]) -> None:
        for move in moves:
            if move.seat in self._clocks:
                self._clocks[move.seat] -= move.ms
                self.allowed[move.seat] = self._allowed(move.seat)

    def _allowed(self, seat: int) -> tuple[int, int | None]:
        if seat not in self._clocks:
            return self._move_ms[seat], None
        clock = max(0, int(self._clocks[seat]))
        return min(self._move_ms[seat], clock), clock
