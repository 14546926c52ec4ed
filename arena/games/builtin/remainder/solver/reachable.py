"""Finds every position that can follow from a start, for Remainder's shortest and longest games."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from arena.games.builtin.remainder.solver.position import MoveSequence, RemainderPosition


class ReachablePositions:
    """The positions that can follow from `start`.

    A mask has a bit for each unused divisor. For each target, one long integer holds the set of masks that play can
    reach, with a bit for each mask, so one shift plays a move in all of them at once.
    """

    def __init__(self, start: RemainderPosition) -> None:
        self.start = start
        self._bits = {divisor: 1 << index for index, divisor in enumerate(start.divisors)}
        # Sets of masks: for each divisor those that contain it, and for each count those with that many divisors.
        self._masks_with: dict[int, int] = {}
        self._masks_by_size = [1]
        for divisor, bit in self._bits.items():
            self._masks_with = {other: masks | masks << bit for other, masks in self._masks_with.items()}
            self._masks_with[divisor] = ((1 << bit) - 1) << bit
            self._masks_by_size = [
                same | fewer << bit
                for same, fewer in zip([*self._masks_by_size, 0], [0, *self._masks_by_size], strict=True)
            ]
        self._masks = self._explore()
        self._at_zero = {0: self._masks.get(0, 0)}

    def shortest_game(self) -> MoveSequence:
        return self._first_among(self._at_zero, reversed(self._masks_by_size)) or self.start.divisors[::-1]

    def longest_to_zero(self) -> MoveSequence | None:
        return self._first_among(self._at_zero, self._masks_by_size)

    def shortest_to_marked(self, marked: Callable[[int], NDArray[np.bool_]]) -> MoveSequence | None:
        """The fewest moves to a position with a target above 0 whose mask is true in `marked(target)`."""
        found = {
            target: masks & int.from_bytes(np.packbits(marked(target), bitorder="little").tobytes(), "little")
            for target, masks in self._masks.items()
            if target
        }
        return self._first_among(found, reversed(self._masks_by_size))

    def _first_among(self, found: dict[int, int], sizes: Iterable[int]) -> MoveSequence | None:
        """The moves to one of the masks that `found` has for each target, from the first of `sizes` that has any."""
        for same_size in sizes:
            for target, masks in found.items():
                if masks & same_size:
                    return self._moves_to(target, masks & same_size)
        return None

    def _explore(self) -> dict[int, int]:
        """For each target, the set of masks that play can reach it with."""
        reached = {}
        pending = {self.start.target: 1 << sum(self._bits.values())}
        while pending:
            target = max(pending)
            masks = pending.pop(target)
            # The moves that score nothing come first, since the others may follow them at this same target.
            for divisor in sorted(self._bits, key=lambda divisor: target % divisor) if target else ():
                following = (masks & self._masks_with[divisor]) >> self._bits[divisor]
                lower = target - target % divisor
                if lower == target:
                    masks |= following
                elif following:
                    pending[lower] = pending.get(lower, 0) | following
            reached[target] = masks
        return reached

    def _moves_to(self, target: int, masks: int) -> MoveSequence:
        """The moves from the start to `target` with any one of `masks`, found by walking back."""
        mask = masks.bit_length() - 1
        sequence: list[int] = []
        while mask.bit_count() < len(self._bits):
            divisor, target = next(
                (divisor, higher)
                for divisor, bit in reversed(self._bits.items())
                if not mask & bit
                for higher, reached in self._masks.items()
                if higher and higher - higher % divisor == target and reached >> (mask | bit) & 1
            )
            mask |= self._bits[divisor]
            sequence.append(divisor)
        return tuple(reversed(sequence))
