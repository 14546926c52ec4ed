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
JokerStatus: TypeAlias = Literal["locked", "ready", "spent"]


def score_place(first: int, second: int) -> tuple[int, int]:
    """What each of the two cards on one place scores."""
    if first == second:
        return 0, 0
    quotient, remainder = divmod(max(first, second), min(first, second))
    larger, smaller = (remainder, 0) if remainder else (0, quotient)
    return (larger, smaller) if first > second else (smaller, larger)


def score_round(first: Cards, second: Cards) -> list[int]:
    return [sum(points) for points in zip(*map(score_place, first, second), strict=True)]


_CARDS_OF_MOVE = {",".join(map(str, cards)): cards for cards in permutations([*CARDS, JOKER], 3)}
_WITH_JOKER = Moves(_CARDS_OF_MOVE)
_WITHOUT_JOKER = Moves(move for move, cards in _CARDS_OF_MOVE.items() if JOKER not in cards)
_POINTS = {first: {second: score_place(first, second)[0] for second in [*CARDS, JOKER]} for first in [*CARDS, JOKER]}

# A mask has a bit for each card that a seat has ever laid, so it also tells the status of its Joker.
_MASK_OF_MOVE = {move: sum(1 << card for card in cards) for move, cards in _CARDS_OF_MOVE.items()}
_ALL_CARDS_MASK = sum(1 << card for card in CARDS)


class ModuloState(State):
    def __init__(self, rounds: int) -> None:
        super().__init__(2)
        self.rounds = rounds
        self.laid: list[tuple[Cards, Cards]] = []
        """For each round so far, both seats' cards in the order of the places."""
        self._masks = [0, 0]
        self._view = ("round 1", "scores 0 0", *_card_lines(0, 0), *_card_lines(1, 0))

    @property
    def round(self) -> int:
        """The round being played, from 1; or the last, once the game is over."""
        return min(len(self.laid) + 1, self.rounds)

    def used(self, seat: int) -> list[int]:
        """The cards from 2 to 9 that `seat` has laid, ascending."""
        return _used_cards(self._masks[seat])

    def joker(self, seat: int) -> JokerStatus:
        return _joker_status(self._masks[seat])

    def to_move(self) -> Sequence[int]:
        return (0, 1) if len(self.laid) < self.rounds else ()

    def legal(self, seat: int) -> Sequence[str]:
        return _WITH_JOKER if self._masks[seat] == _ALL_CARDS_MASK else _WITHOUT_JOKER

    def view(self, seat: int) -> Sequence[str]:
        return self._view

    def apply(self, moves: Mapping[int, str]) -> None:
        first, second = moves[0], moves[1]
        scores, masks = self.scores, self._masks
        (a, b, c), (x, y, z) = laid = _CARDS_OF_MOVE[first], _CARDS_OF_MOVE[second]
        self.laid.append(laid)
        self.events += f"played 0 {first}", f"played 1 {second}"
        scores[0] += _POINTS[a][x] + _POINTS[b][y] + _POINTS[c][z]
        scores[1] += _POINTS[x][a] + _POINTS[y][b] + _POINTS[z][c]
        masks[0] |= _MASK_OF_MOVE[first]
        masks[1] |= _MASK_OF_MOVE[second]
        totals = f"scores {scores[0]} {scores[1]}"
        self._view = (f"round {self.round}", totals, *_card_lines(0, masks[0]), *_card_lines(1, masks[1]))


def _used_cards(mask: int) -> list[int]:
    return [card for card in CARDS if mask >> card & 1]


def _joker_status(mask: int) -> JokerStatus:
    if mask >> JOKER:
        return "spent"
    return "ready" if mask == _ALL_CARDS_MASK else "locked"


@cache
def _card_lines(seat: int, mask: int) -> tuple[str, str]:
    """A seat's `used` and `joker` lines."""
    return " ".join(map(str, ["used", seat, *_used_cards(mask)])), f"joker {seat} {_joker_status(mask)}"
