"""Solves Remainder outright: for each target on the way down, a row with the value of every set of divisors."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from arena.games.builtin.remainder.solver.analysis import Analysis
from arena.games.builtin.remainder.solver.position import PASS, Line, Position
from arena.games.builtin.remainder.solver.reach import Reach
from arena.games.solver import Progress

Row: TypeAlias = NDArray[np.signedinteger[Any]]

# NumPy is slow on short runs of cells, so a gate repeats its pattern up to this length.
_SHORTEST_GATE = 4096


class Table(Analysis):
    """`cell_bytes` must hold any margin. `fill` comes before any question."""

    def __init__(self, divisors: tuple[int, ...], cell_bytes: int, progress: Progress) -> None:
        super().__init__(divisors)
        self._progress = progress
        self._rows: dict[int, Row] = {}
        self._reach: Reach | None = None
        self._worths: Row = np.empty(1 << len(divisors), f"i{cell_bytes}")
        self._worst = np.iinfo(self._worths.dtype).min
        self._gates = {divisor: self._gate(bit) for divisor, bit in self.bits.items()}

    def fill(self, targets: Sequence[int]) -> None:
        """Hold the rows of `targets`, which ascend, and no others."""
        self._rows = {target: self._rows[target] for target in targets if target in self._rows}
        for done, target in enumerate(targets):
            if target not in self._rows:
                self._progress(f"values {done / len(targets):.0%}")
                self._rows[target] = self._solve_row(target)

    def open_value(self, position: Position) -> int:
        return int(self._rows[position.target][self.mask(position)])

    def reach(self, position: Position) -> Reach:
        """All that can follow from `position`, in which no divisor of the table may be used yet."""
        if self._reach is None or self._reach.start != position:
            self._progress("following every game")
            self._reach = Reach(position)
        return self._reach

    def shortest(self, position: Position) -> Line:
        return self.reach(position).shortest()

    def longest_to_zero(self, position: Position) -> Line | None:
        return self.reach(position).longest_to_zero()

    def pass_example(self, position: Position) -> Line | None:
        if PASS not in self.bits:
            return None
        self._progress("looking for a pass")
        return self.reach(position).first_among(self._must_pass)

    def _must_pass(self, target: int) -> NDArray[np.bool_]:
        """For each mask, whether every move but the pass falls short of the value."""
        row = self._rows[target]
        others = self._best_of((divisor for divisor in self.bits if divisor != PASS), target)
        self._take_all(others, target)
        must: NDArray[np.bool_] = others < row
        # With no divisor left, or only the pass, there is no choice.
        must[:2] = False
        return must

    def _solve_row(self, target: int) -> Row:
        scoring = self._best_of((divisor for divisor in self.bits if target % divisor), target)
        scoring[0] = 0
        # A divisor of the target leads back into this row. Each sweep settles the masks with one more of them.
        idle = [divisor for divisor in self.bits if target % divisor == 0]
        row = scoring
        for _ in idle:
            last, row = row, scoring.copy()
            for divisor in idle:
                self._try_move(row, divisor, 0, last)
        self._take_all(row, target)
        return row

    def _best_of(self, divisors: Iterable[int], target: int) -> Row:
        row = np.full_like(self._worths, self._worst)
        for divisor in divisors:
            score = target % divisor
            # A row is missing only where no game gets to with this divisor still unused.
            if divisor <= target and target - score in self._rows:
                self._try_move(row, divisor, score, self._rows[target - score])
        return row

    def _try_move(self, row: Row, divisor: int, score: int, following: Row) -> None:
        """Raise each cell of `row` whose mask has `divisor` to what that move is worth."""
        bit, gate = self.bits[divisor], self._gates[divisor]
        np.subtract(score, following[:-bit], out=self._worths[bit:])
        runs = self._worths.reshape(-1, len(gate))
        np.minimum(runs, gate, out=runs)
        np.maximum(row, self._worths, out=row)

    def _take_all(self, row: Row, target: int) -> None:
        """Fill in the masks that have a divisor above the target."""
        first = next((bit for divisor, bit in self.bits.items() if divisor > target), None)
        if first is not None:
            row[first:] = target

    def _gate(self, bit: int) -> Row:
        """A ceiling that lets through the cells whose mask has `bit`, and floors the rest."""
        halves = np.array([self._worst, -(self._worst + 1)], self._worths.dtype).repeat(bit)
        return np.resize(halves, min(max(2 * bit, _SHORTEST_GATE), len(self._worths)))
