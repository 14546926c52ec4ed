"""The time control: how long each seat may take for its next move."""

from collections.abc import Iterable, Sequence

from arena.referee.limits import Budget, Limits, milliseconds
from arena.referee.record import Move


class TimeControl:
    """Each seat's limit for a move and, under `limits.game` or `limits.time`, its remaining time."""

    def __init__(self, limits: Sequence[Limits]) -> None:
        self._limits = limits
        budgets = [own.budget for own in limits]
        self._budgets = {seat: budget for seat, budget in enumerate(budgets) if budget}
        self._left_ms = {seat: float(budget.ms) for seat, budget in self._budgets.items()}
        self.clocks: tuple[Budget | None, ...] = tuple(budgets) if self._budgets else ()
        """By seat, what is left of its budget. It is empty if no seat has one."""
        self.allowed = [self._allowed(seat) for seat in range(len(limits))]
        """By seat, the milliseconds for its next move, and those left for the game if that has a limit."""

    def charge(self, moves: Iterable[Move]) -> None:
        """Take each move's time off its clock. Then add the increment, and after a period's last move the next one."""
        clocks = list(self.clocks)
        for seat, _, ms, _ in moves:
            if clock := clocks[seat]:
                budget = self._budgets[seat]
                self._left_ms[seat] += budget.increment_ms - ms + (budget.ms if clock.moves == 1 else 0)
                to_go = clock.moves - 1 if clock.moves > 1 else budget.moves
                clocks[seat] = Budget(max(0, int(self._left_ms[seat])), budget.increment_ms, to_go)
        self.clocks = tuple(clocks)
        self.allowed = [self._allowed(seat) for seat in range(len(clocks))]

    def _allowed(self, seat: int) -> tuple[int, int | None]:
        limits, clock = self._limits[seat], self.clocks[seat] if self.clocks else None
        if clock is None:
            return milliseconds(limits.first_move), None
        return clock.ms if limits.move is None else min(milliseconds(limits.move), clock.ms), clock.ms
