"""Chooses between the table and the search, and refuses what is too large for both."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from arena.errors import SettingError
from arena.games.builtin.remainder.solver.analysis import Analysis
from arena.games.builtin.remainder.solver.position import Position
from arena.games.builtin.remainder.solver.search import MAX_DIVISORS, Search
from arena.games.solver import OverBudget, Progress
from arena.text import counted, size

MAX_TABLE_BYTES = 400 * 2**20
MAX_ROWS = 5_000
MAX_POSITIONS = 1_500_000
# With more divisors than this and a target this many times the largest, games are long and the search is hopeless.
_FEW_DIVISORS = 20
_LONG_GAME = 8


class Methods:
    """Analyses of the positions that have `divisors` and one of `targets`. Ask in ascending order of target."""

    def __init__(self, targets: Sequence[int], divisors: tuple[int, ...], progress: Progress) -> None:
        self._divisors = divisors
        self._progress = progress
        self._search = Search(divisors, progress)
        self._table: Analysis | None = None
        # No margin is more than all that can be scored.
        margin = min(max(targets), sum(divisor - 1 for divisor in divisors))
        self._cell_bytes = 1 if margin < 2**7 else 2 if margin < 2**15 else 4

    def table(self, target: int) -> Analysis | None:
        """The table, filled for `target`, or None if it would be too large or is not needed."""
        rows = self._rows(target)
        if not rows:
            return None
        from arena.games.builtin.remainder.solver.table import Table

        if not isinstance(self._table, Table):
            self._table = Table(self._divisors, self._cell_bytes, self._progress)
        self._table.fill(rows)
        return self._table

    @contextmanager
    def analysis(self, target: int) -> Iterator[Analysis]:
        """The table, or else the search. Raises SettingError, at once where that can be foreseen."""
        self.check(target)
        self._search.allow(MAX_POSITIONS, keep=MAX_POSITIONS // 4)
        try:
            yield self.table(target) or self._search
        except OverBudget:
            raise self._refusal(target, f"a search of {MAX_POSITIONS:,} positions was not enough") from None

    def check(self, target: int) -> None:
        """Refuse a position that neither method would even try."""
        if not Position(target, self._divisors).open or len(self._divisors) <= _FEW_DIVISORS or self._rows(target):
            return
        if len(self._divisors) > MAX_DIVISORS:
            raise self._refusal(target, f"the search takes at most {MAX_DIVISORS} divisors")
        if target > _LONG_GAME * self._divisors[-1]:
            raise self._refusal(target, f"the search takes a target of at most {_LONG_GAME} times the largest divisor")

    def _rows(self, target: int) -> list[int]:
        """The targets that play may pass through, ascending, if the position is open and their table fits."""
        most = min(MAX_ROWS, MAX_TABLE_BYTES // (self._cell_bytes << len(self._divisors)))
        if not (most and Position(target, self._divisors).open):
            return []
        floor = max(1, target - sum(divisor - 1 for divisor in self._divisors))
        rows, waiting = {target}, [target]
        while waiting and len(rows) <= most:
            higher = waiting.pop()
            lower = {higher - higher % divisor for divisor in self._divisors} - rows
            waiting += [row for row in lower if row >= floor]
            rows.update(row for row in lower if row >= floor)
        return sorted(rows) if len(rows) <= most else []

    def _refusal(self, target: int, reason: str) -> SettingError:
        return SettingError(
            f"target {target:,} with {counted(len(self._divisors), 'divisor')} is too large to solve: its table would "
            f"pass the limit of {size(MAX_TABLE_BYTES)} or {MAX_ROWS:,} rows, and {reason}. Use fewer divisors "
            "(1 to 20 can be solved from any target), or a later position with --moves."
        )
