"""The rules of Modulo and its protocol lines."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import permutations
from typing import Literal, TypeAlias

from arena.games.interface import State
from arena.games.moves import Moves

CARDS = range(2, 10)
JOKER = 11

Cards: TypeAlias = tuple[int, ...]
Joker: TypeAlias = Literal["locked", "ready", "spent"]


def score_place(first: int, second: int) -> tuple[int, int]:
    """What each of two facing cards scores."""
    if first == second:
        return 0, 0
    quotient, remainder = divmod(max(first, second), min(first, second))
    larger, smaller = (remainder, 0) if remainder else (0, quotient)
    return (larger, smaller) if first > second else (smaller, larger)


_LAID = {",".join(map(str, cards)): cards for cards in permutations([*CARDS, JOKER], 3)}
_WITH_JOKER = Moves(_LAID)
_WITHOUT_JOKER = Moves(move for move, cards in _LAID.items() if JOKER not in cards)
_POINTS = {first: {second: score_place(first, second)[0] for second in [*CARDS, JOKER]} for first in [*CARDS, JOKER]}

# The cards that a seat has ever laid are the bits of one number, which also settles its Joker.
_BITS = {move: sum(1 << card for card in cards) for move, cards in _LAID.items()}
_EVERY_CARD = sum(1 << card for card in CARDS)


class ModuloState(State):
    """`laid` holds both seats' cards, in place order, for each round so far."""

    def __init__(self, rounds: int) -> None:
        super().__init__(2)
        self.rounds = rounds
        self.laid: list[tuple[Cards, Cards]] = []
        self._bits = [0, 0]
        self._view = ("round 1", "scores 0 0", *_hand_lines(0, 0), *_hand_lines(1, 0))

    @property
    def round(self) -> int:
        """The round being played, from 1; or the last, once the game is over."""
        return min(len(self.laid) + 1, self.rounds)

    def used(self, seat: int) -> list[int]:
        """The cards from 2 to 9 that `seat` has laid, ascending."""
        return _used(self._bits[seat])

    def joker(self, seat: int) -> Joker:
        return _joker(self._bits[seat])

    def to_move(self) -> Sequence[int]:
        return (0, 1) if len(self.laid) < self.rounds else ()

    def legal(self, seat: int) -> Sequence[str]:
        return _WITH_JOKER if self._bits[seat] == _EVERY_CARD else _WITHOUT_JOKER

    def view(self, seat: int) -> Sequence[str]:
        return self._view

    def apply(self, moves: Mapping[int, str]) -> None:
        first, second = moves[0], moves[1]
        scores, bits = self.scores, self._bits
        (a, b, c), (x, y, z) = laid = _LAID[first], _LAID[second]
        self.laid.append(laid)
        self.events += f"played 0 {first}", f"played 1 {second}"
        scores[0] += _POINTS[a][x] + _POINTS[b][y] + _POINTS[c][z]
        scores[1] += _POINTS[x][a] + _POINTS[y][b] + _POINTS[z][c]
        bits[0] |= _BITS[first]
        bits[1] |= _BITS[second]
        totals = f"scores {scores[0]} {scores[1]}"
        self._view = (f"round {self.round}", totals, *_hand_lines(0, bits[0]), *_hand_lines(1, bits[1]))


def _used(bits: int) -> list[int]:
    return [card for card in CARDS if bits >> card & 1]


def _joker(bits: int) -> Joker:
    if bits >> JOKER:
        return "spent"
    return "ready" if bits == _EVERY_CARD else "locked"


@cache
def _hand_lines(seat: int, bits: int) -> tuple[str, str]:
    return " ".join(map(str, ["used", seat, *_used(bits)])), f"joker {seat} {_joker(bits)}"
