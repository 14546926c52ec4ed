"""A game that has engines and a notation of its own, from outside Arena."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from arena.games.interface import Game
from arena.games.options import Options


class LazyLines(Sequence[str]):
    """Words or lines that are made only if they are read. An engine reads neither a view nor the legal moves."""

    def __init__(self, make: Callable[[], list[str]]) -> None:
        self._make = make

    @cached_property
    def _items(self) -> list[str]:
        return self._make()

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._items == list(other)


class Notation(NamedTuple):
    """A game's start and moves as PGN writes them."""

    tags: dict[str, str]
    first_ply: int
    """The plies before the first move. It is odd if the second seat begins."""
    book: list[str]
    played: list[str]
    termination: str
    """PGN's word for how it ended, if nobody forfeited."""


class EngineGame(Game):
    engine_protocol: str
    """The name of the protocol that its engines speak."""

    @abstractmethod
    def notation(self, options: Options, moves: Sequence[str], termination: str) -> Notation:
        """A stored game, for PGN."""


def engine_protocol(game: Game | None) -> str:
    """The protocol that bots of `game` may speak besides Arena's, or nothing."""
    return game.engine_protocol if isinstance(game, EngineGame) else ""
