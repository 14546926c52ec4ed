"""Chooses between the value table and the alpha-beta search, and refuses what is too large for both."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from arena.errors import SettingError
from arena.games.builtin.remainder.solver.analysis import Analysis
from arena.games.builtin.remainder.solver.position import RemainderPosition
from arena.games.builtin.remainder.solver.search import MAX_DIVISORS, AlphaBetaSearch
from arena.games.solver import OverBudget, Progress
from arena.text import counted, size

MAX_TABLE_BYTES = 400 * 2**20
MAX_ROWS = 5_000
MAX_POSITIONS = 1_500_000
# With more divisors than this and a target this many times the largest, games are long and the search cannot finish.
_MAX_DIVISORS_ALWAYS_TRIED = 20
_MAX_TARGET_RATIO = 8


class AnalysisChooser:
    """Gives the analysis that suits a start position with `divisors` and one of `targets`.

    Ask in ascending order of target, so that rows of the table are reused.
    """

    def __init__(self, targets: Sequence[int], divisors: tuple[int, ...], progress: Progress) -> None:
        self._divisors = divisors
        self._progress = progress
        self._search = AlphaBetaSearch(divisors, progress)
        self._table: Analysis | None = None
        # A margin cannot be larger than the total that can be scored.
        margin = min(max(targets), sum(divisor - 1 for divisor in divisors))
        self._cell_bytes = 1 if margin < 2**7 else 2 if margin < 2**15 else 4
        self.row_bytes = self._cell_bytes << len(divisors)

    def table(self, target: int) -> Analysis | None:
        """The value table, filled for `target`, or None if it would be too large or is not needed."""
        rows = self.rows(target)
        return self.table_of(rows) if rows else None

    def table_of(self, rows: Sequence[int]) -> Analysis:
        """The value table with just these rows, which ascend."""
        # Imported here, since NumPy is slow to load and the search does not need it.
        from arena.games.builtin.remainder.solver.value_table import ValueTable

        if not isinstance(self._table, ValueTable):
            self._table = ValueTable(self._divisors, self._cell_bytes, self._progress)
        self._table.fill(rows)
        return self._table

    @contextmanager
    def analysis(self, target: int) -> Iterator[Analysis]:
        """Give the table if it fits, or else the search. Raise SettingError if `target` is too large for both."""
        self.check(target)
        self._search.set_budget(MAX_POSITIONS, keep=MAX_POSITIONS // 4)
        try:
            yield self.table(target) or self._search
        except OverBudget:
            raise self._too_large(target, f"a search of {MAX_POSITIONS:,} positions was not enough") from None

    def check(self, target: int) -> None:
        """Raise SettingError if it is clear before any work that `target` is too large."""
        trivial = not RemainderPosition(target, self._divisors).nontrivial
        if trivial or len(self._divisors) <= _MAX_DIVISORS_ALWAYS_TRIED or self.rows(target):
            return
        if len(self._divisors) > MAX_DIVISORS:
            raise self._too_large(target, f"the search takes at most {MAX_DIVISORS} divisors")
        if target > _MAX_TARGET_RATIO * self._divisors[-1]:
            raise self._too_large(
                target, f"the search takes a target of at most {_MAX_TARGET_RATIO} times the largest divisor"
            )

    def rows(self, target: int) -> list[int]:
        """The targets that the table needs a row for, ascending. Empty if it is too large or is not needed."""
        limit = min(MAX_ROWS, MAX_TABLE_BYTES // self.row_bytes)
        if not (limit and RemainderPosition(target, self._divisors).nontrivial):
            return []
        floor = max(1, target - sum(divisor - 1 for divisor in self._divisors))
        rows, pending = {target}, [target]
        while pending and len(rows) <= limit:
            higher = pending.pop()
            lower = {higher - higher % divisor for divisor in self._divisors} - rows
            new = [row for row in lower if row >= floor]
            pending += new
            rows.update(new)
        return sorted(rows) if len(rows) <= limit else []

    def _too_large(self, target: int, reason: str) -> SettingError:
        return SettingError(
            f"target {target:,} with {counted(len(self._divisors), 'divisor')} is too large to solve: its table would "
            f"pass the limit of {size(MAX_TABLE_BYTES)} or {MAX_ROWS:,} rows, and {reason}. Use fewer divisors "
            "(1 to 20 can be solved from any target), or a later position with --moves."
        )
