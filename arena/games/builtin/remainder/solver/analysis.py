"""What either method of solving Remainder, the table or the search, can tell."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from arena.games.builtin.remainder.solver.position import Line, Position


class Analysis(ABC):
    """Exact answers about positions that use some of `divisors`. A set of them is a mask, with a bit for each."""

    def __init__(self, divisors: tuple[int, ...]) -> None:
        self.bits = {divisor: 1 << place for place, divisor in enumerate(divisors)}

    def mask(self, position: Position) -> int:
        return sum(self.bits[divisor] for divisor in position.divisors)

    def value(self, position: Position) -> int:
        """The margin that the player to move gains from here on."""
        if position.open:
            return self.open_value(position)
        return 0 if position.over else position.target

    def worth(self, position: Position, divisor: int) -> int:
        """The margin after playing `divisor`, and perfectly from then on."""
        return position.target % divisor - self.value(position.after(divisor))

    def reaches(self, position: Position, divisor: int, margin: int) -> bool:
        """Whether `divisor` is worth `margin` or more."""
        return self.worth(position, divisor) >= margin

    def best_moves(self, position: Position) -> Iterator[int]:
        """In ascending order."""
        if not position.over:
            value = self.value(position)
            yield from (divisor for divisor in position.divisors if self.reaches(position, divisor, value))

    @abstractmethod
    def open_value(self, position: Position) -> int:
        """The value of an open position."""

    @abstractmethod
    def shortest(self, position: Position) -> Line:
        """The fewest moves to either ending."""

    @abstractmethod
    def longest_to_zero(self, position: Position) -> Line | None:
        """The most moves that end at target 0."""

    @abstractmethod
    def pass_example(self, position: Position) -> Line | None:
        """Moves to a position where passing is the only best move, though not the only move."""
