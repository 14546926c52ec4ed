"""A game that has engines and a notation of its own, from outside Arena."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from arena.games.interface import Game
from arena.games.options import Options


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
