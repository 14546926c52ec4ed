"""A long list of legal moves that is made once and offered many times."""

from collections.abc import Iterable
from typing import Self


class Moves(tuple[str, ...]):
    """Moves in order, which answer `in` at once and keep `words`, the text of their `legal` line."""

    words: str
    _members: frozenset[str]

    def __new__(cls, moves: Iterable[str]) -> Self:
        self = super().__new__(cls, moves)
        self.words = " ".join(self)
        self._members = frozenset(self)
        return self

    def __contains__(self, move: object) -> bool:
        return move in self._members
