"""Follows every game of Remainder at once: for each target, one long integer with a bit for each set of divisors."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from arena.games.builtin.remainder.solver.position import Line, Position


class Reach:
    """The positions that can follow from `start`. Masks are of its divisors."""

    def __init__(self, start: Position) -> None:
        self.start = start
        self._bits = {divisor: 1 << place for place, divisor in enumerate(start.divisors)}
        # Masks, as bit sets: those that have each divisor, and those that have each number of divisors.
        self._having: dict[int, int] = {}
        self._sized = [1]
        for divisor, bit in self._bits.items():
            self._having = {other: masks | masks << bit for other, masks in self._having.items()}
            self._having[divisor] = ((1 << bit) - 1) << bit
            self._sized = [
                same | fewer << bit for same, fewer in zip([*self._sized, 0], [0, *self._sized], strict=True)
            ]
        self._masks = self._spread()

    def count(self) -> int:
        return sum(masks.bit_count() for masks in self._masks.values())

    def shortest(self) -> Line:
        for sized in reversed(self._sized):
            if ended := self._masks.get(0, 0) & sized:
                return self._line_to(0, ended)
        return self.start.divisors[::-1]

    def longest_to_zero(self) -> Line | None:
        for sized in self._sized:
            if ended := self._masks.get(0, 0) & sized:
                return self._line_to(0, ended)
        return None

    def first_among(self, chosen: Callable[[int], NDArray[np.bool_]]) -> Line | None:
        """The fewest moves to a position that is marked in `chosen(target)`, for a target above 0."""
        found = {
            target: masks & int.from_bytes(np.packbits(chosen(target), bitorder="little").tobytes(), "little")
            for target, masks in self._masks.items()
            if target
        }
        for sized in reversed(self._sized):
            for target, masks in found.items():
                if masks & sized:
                    return self._line_to(target, masks & sized)
        return None

    def _spread(self) -> dict[int, int]:
        reached = {}
        waiting = {self.start.target: 1 << sum(self._bits.values())}
        while waiting:
            target = max(waiting)
            masks = waiting.pop(target)
            # The moves that score nothing come first, since the others may follow them at this same target.
            for divisor in sorted(self._bits, key=lambda divisor: target % divisor) if target else ():
                following = (masks & self._having[divisor]) >> self._bits[divisor]
                lower = target - target % divisor
                if lower == target:
                    masks |= following
                elif following:
                    waiting[lower] = waiting.get(lower, 0) | following
            reached[target] = masks
        return reached

    def _line_to(self, target: int, masks: int) -> Line:
        """Walk back to the start from any one of `masks`."""
        mask = masks.bit_length() - 1
        line: list[int] = []
        while mask.bit_count() < len(self._bits):
            divisor, target = next(
                (divisor, higher)
                for divisor, bit in reversed(self._bits.items())
                if not mask & bit
                for higher, reached in self._masks.items()
                if higher and higher - higher % divisor == target and reached >> (mask | bit) & 1
            )
            mask |= self._bits[divisor]
            line.append(divisor)
        return tuple(reversed(line))
