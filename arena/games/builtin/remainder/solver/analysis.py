"""The questions that both ways of solving Remainder answer: the value table and the alpha-beta search."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from arena.games.builtin.remainder.solver.position import MoveSequence, RemainderPosition


class Analysis(ABC):
    """Exact answers about the positions whose unused divisors are among `divisors`.

    A set of divisors is held as a mask: a number with one bit for each.
    """

    def __init__(self, divisors: tuple[int, ...]) -> None:
        self.bits = {divisor: 1 << index for index, divisor in enumerate(divisors)}

    def mask(self, position: RemainderPosition) -> int:
        return sum(self.bits[divisor] for divisor in position.divisors)

    def value(self, position: RemainderPosition) -> int:
        """The margin that the player to move gains from here on."""
        if position.nontrivial:
            return self.nontrivial_value(position)
        return 0 if position.over else position.target

    def move_value(self, position: RemainderPosition, divisor: int) -> int:
        """The margin that the player to move gains by playing `divisor`, with perfect play after it."""
        return position.target % divisor - self.value(position.after(divisor))

    def move_is_worth(self, position: RemainderPosition, divisor: int, margin: int) -> bool:
        """Whether the value of playing `divisor` is `margin` or more."""
        return self.move_value(position, divisor) >= margin

    def best_moves(self, position: RemainderPosition) -> Iterator[int]:
        """The divisors with the highest value, ascending."""
        if not position.over:
            value = self.value(position)
            yield from (divisor for divisor in position.divisors if self.move_is_worth(position, divisor, value))

    @abstractmethod
    def nontrivial_value(self, position: RemainderPosition) -> int: ...

    @abstractmethod
    def shortest_game(self, position: RemainderPosition) -> MoveSequence:
        """The moves of a shortest game from `position`, with either ending."""

    @abstractmethod
    def longest_to_zero(self, position: RemainderPosition) -> MoveSequence | None:
        """The moves of a longest game that ends at target 0, or None if no game does."""

    @abstractmethod
    def pass_example(self, position: RemainderPosition) -> MoveSequence | None:
        """Moves to a position with a choice in which the pass is the only best move, or None if there is none."""
