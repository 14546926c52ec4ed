"""The rules of Remainder and its protocol lines."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from arena.games.interface import State

_ONLY_SEAT = ((0,), (1,))


class RemainderState(State):
    def __init__(self, target: int, divisors: Sequence[int]) -> None:
        super().__init__(2)
        self.first_target = self.target = target
        self.divisors = tuple(divisors)
        self.turns: list[tuple[int, int, int]] = []
        """For each move so far: the seat, the divisor and the target before it."""
        self._unused = list(_as_moves(self.divisors))
        self._to_move: Sequence[int] = _ONLY_SEAT[0]

    @property
    def unused(self) -> list[int]:
        return [int(word) for word in self._unused]

    def to_move(self) -> Sequence[int]:
        return self._to_move

    def legal(self, seat: int) -> Sequence[str]:
        return self._unused

    def view(self, seat: int) -> Sequence[str]:
        first, second = self.scores
        return f"target {self.target}", f"scores {first} {second}"

    def apply(self, moves: Mapping[int, str]) -> None:
        [seat] = self._to_move
        word = moves[seat]
        divisor = int(word)
        score = self.target % divisor
        self.turns.append((seat, divisor, self.target))
        self.events.append(f"played {seat} {word}")
        self.scores[seat] += score
        self.target -= score
        # A new list, since a player may still hold the one that it was offered.
        self._unused = unused = self._unused.copy()
        unused.remove(word)
        self._to_move = _ONLY_SEAT[1 - seat] if self.target and unused else ()


@lru_cache(maxsize=8)
def _as_moves(divisors: tuple[int, ...]) -> tuple[str, ...]:
    return tuple(map(str, divisors))
