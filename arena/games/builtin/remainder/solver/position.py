"""A position of Remainder for the solver. It has no scores, since they do not change which move is best."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

PASS = 1

MoveSequence: TypeAlias = tuple[int, ...]
"""The divisors that are played, in order."""


class RemainderPosition(NamedTuple):
    """The target, and the unused divisors in ascending order."""

    target: int
    divisors: tuple[int, ...]

    @property
    def over(self) -> bool:
        return not (self.target and self.divisors)

    @property
    def nontrivial(self) -> bool:
        """Whether the value must be worked out: the game is not over, and no divisor takes the whole target."""
        return not self.over and self.divisors[-1] <= self.target

    @property
    def greedy_move(self) -> int:
        """The divisor that scores most now; of several, the smallest."""
        return max(self.divisors, key=lambda divisor: self.target % divisor)

    def after(self, divisor: int) -> "RemainderPosition":
        index = self.divisors.index(divisor)
        return RemainderPosition(
            self.target - self.target % divisor, self.divisors[:index] + self.divisors[index + 1 :]
        )

    def positions_along(self, sequence: Iterable[int]) -> list["RemainderPosition"]:
        """This position, and the one after each move of `sequence`."""
        positions = [self]
        for divisor in sequence:
            positions.append(positions[-1].after(divisor))
        return positions
