"""A value table that is kept from one review to the next, so that only the first game pays for its rows."""

from arena.games.builtin.remainder.solver.analysis import Analysis
from arena.games.builtin.remainder.solver.chooser import AnalysisChooser
from arena.games.builtin.remainder.solver.position import RemainderPosition
from arena.games.solver import FULL_REVIEW_BUDGET, no_progress

# Filling this much of a table takes about as long as searching one position, the unit of a budget.
_BYTES_PER_POSITION = 400
_MAX_KEPT_BYTES = 256 * 2**20


class KeptTable:
    """The rows of the starts that were last asked for."""

    def __init__(self) -> None:
        self._chooser = AnalysisChooser([0], (), no_progress)
        self._family: tuple[tuple[int, ...], int] | None = None
        self._rows: set[int] = set()

    def within(self, start: RemainderPosition, budget: int) -> tuple[Analysis | None, int]:
        """The table for `start` and the positions that it cost, or None if it is too large or costs too much."""
        chooser = AnalysisChooser([start.target], start.divisors, no_progress)
        rows = set(chooser.rows(start.target))
        # A start too high to reach zero has rows that are right for its own games only.
        is_high = start.target > sum(divisor - 1 for divisor in start.divisors)
        family = start.divisors, start.target * is_high
        kept: set[int] = set()
        if family == self._family and self._chooser.row_bytes >= chooser.row_bytes:
            fits = len(rows | self._rows) * self._chooser.row_bytes <= _MAX_KEPT_BYTES
            if fits or rows <= self._rows:
                chooser, kept = self._chooser, self._rows
        cost = len(rows - kept) * chooser.row_bytes // _BYTES_PER_POSITION
        is_affordable = cost <= budget and len(rows) * chooser.row_bytes <= _MAX_KEPT_BYTES
        if not rows or not (is_affordable or budget >= FULL_REVIEW_BUDGET):
            return None, 0
        self._chooser, self._family, self._rows = chooser, family, rows | kept
        return chooser.table_of(sorted(self._rows)), min(cost, budget)
