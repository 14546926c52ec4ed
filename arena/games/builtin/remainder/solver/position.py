"""A position of Remainder, less the scores, which do not change what is best."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

PASS = 1

Line: TypeAlias = tuple[int, ...]
"""Moves, one after another."""


class Position(NamedTuple):
    """The target, and the unused divisors in ascending order."""

    target: int
    divisors: tuple[int, ...]

    @property
    def over(self) -> bool:
        return not (self.target and self.divisors)

    @property
    def open(self) -> bool:
        """Whether there is anything to work out: play goes on, and no divisor takes the whole target."""
        return not self.over and self.divisors[-1] <= self.target

    @property
    def greedy_move(self) -> int:
        """The divisor that scores most now; of several, the smallest."""
        return max(self.divisors, key=lambda divisor: self.target % divisor)

    def after(self, divisor: int) -> "Position":
        place = self.divisors.index(divisor)
        return Position(self.target - self.target % divisor, self.divisors[:place] + self.divisors[place + 1 :])

    def along(self, line: Iterable[int]) -> list["Position"]:
        """This position, and the one after each move of `line`."""
        positions = [self]
        for divisor in line:
            positions.append(positions[-1].after(divisor))
        return positions
