"""Solves Remainder with a table: a row for each target, with the value of every set of unused divisors."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from arena.games.builtin.remainder.solver.analysis import Analysis
from arena.games.builtin.remainder.solver.position import PASS, MoveSequence, RemainderPosition
from arena.games.builtin.remainder.solver.reachable import ReachablePositions
from arena.games.solver import Progress

Row: TypeAlias = NDArray[np.signedinteger[Any]]
"""The values at one target, indexed by the mask of unused divisors."""

# NumPy is slow on short runs of cells, so a ceiling repeats its pattern up to this length.
_MIN_CEILING_LENGTH = 4096


class ValueTable(Analysis):
    """An analysis that looks values up in a table.

    Call `fill` first. An integer of `cell_bytes` must be able to hold any margin.
    """

    def __init__(self, divisors: tuple[int, ...], cell_bytes: int, progress: Progress) -> None:
        super().__init__(divisors)
        self._progress = progress
        self._rows: dict[int, Row] = {}
        self._reachable: ReachablePositions | None = None
        self._move_values: Row = np.empty(1 << len(divisors), f"i{cell_bytes}")
        self._worst = np.iinfo(self._move_values.dtype).min
        self._ceilings = {divisor: self._ceiling(bit) for divisor, bit in self.bits.items()}

    def fill(self, targets: Sequence[int]) -> None:
        """Work out the rows of `targets`, which must ascend, and drop all other rows."""
        self._rows = {target: self._rows[target] for target in targets if target in self._rows}
        for done, target in enumerate(targets):
            if target not in self._rows:
                self._progress(f"values {done / len(targets):.0%}")
                self._rows[target] = self._solve_row(target)

    def nontrivial_value(self, position: RemainderPosition) -> int:
        return int(self._rows[position.target][self.mask(position)])

    def shortest_game(self, position: RemainderPosition) -> MoveSequence:
        return self._reachable_from(position).shortest_game()

    def longest_to_zero(self, position: RemainderPosition) -> MoveSequence | None:
        return self._reachable_from(position).longest_to_zero()

    def pass_example(self, position: RemainderPosition) -> MoveSequence | None:
        if PASS not in self.bits:
            return None
        self._progress("looking for a pass")
        return self._reachable_from(position).shortest_to_marked(self._must_pass)

    def _reachable_from(self, position: RemainderPosition) -> ReachablePositions:
        """The positions that can follow from `position`, which must have all the table's divisors unused."""
        if self._reachable is None or self._reachable.start != position:
            self._progress("following every game")
            self._reachable = ReachablePositions(position)
        return self._reachable

    def _must_pass(self, target: int) -> NDArray[np.bool_]:
        """For each mask, whether the pass is the only best move."""
        row = self._rows[target]
        others = self._best_move_values((divisor for divisor in self.bits if divisor != PASS), target)
        self._fill_take_all(others, target)
        must: NDArray[np.bool_] = others < row
        # With no divisor left, or only the pass, there is no choice.
        must[:2] = False
        return must

    def _solve_row(self, target: int) -> Row:
        scoring = self._best_move_values((divisor for divisor in self.bits if target % divisor), target)
        scoring[0] = 0
        # A divisor of the target leads back into this row. Each sweep settles the masks with one more of them.
        scoreless = [divisor for divisor in self.bits if target % divisor == 0]
        row = scoring
        for _ in scoreless:
            last, row = row, scoring.copy()
            for divisor in scoreless:
                self._try_move(row, divisor, 0, last)
        self._fill_take_all(row, target)
        return row

    def _best_move_values(self, divisors: Iterable[int], target: int) -> Row:
        """For each mask, the value of the best move among `divisors`."""
        row = np.full_like(self._move_values, self._worst)
        for divisor in divisors:
            score = target % divisor
            # A row is missing only if no game reaches it by playing this divisor here.
            if divisor <= target and target - score in self._rows:
                self._try_move(row, divisor, score, self._rows[target - score])
        return row

    def _try_move(self, row: Row, divisor: int, score: int, following: Row) -> None:
        """Raise each cell of `row` whose mask has `divisor` to the value of that move."""
        bit, ceiling = self.bits[divisor], self._ceilings[divisor]
        np.subtract(score, following[:-bit], out=self._move_values[bit:])
        runs = self._move_values.reshape(-1, len(ceiling))
        np.minimum(runs, ceiling, out=runs)
        np.maximum(row, self._move_values, out=row)

    def _fill_take_all(self, row: Row, target: int) -> None:
        """Set the cells whose mask has a divisor above the target: that move takes the whole target."""
        first = next((bit for divisor, bit in self.bits.items() if divisor > target), None)
        if first is not None:
            row[first:] = target

    def _ceiling(self, bit: int) -> Row:
        """Upper limits that leave the cells whose mask has `bit` as they are, and lower the rest to the worst value."""
        halves = np.array([self._worst, -(self._worst + 1)], self._move_values.dtype).repeat(bit)
        return np.resize(halves, min(max(2 * bit, _MIN_CEILING_LENGTH), len(self._move_values)))
