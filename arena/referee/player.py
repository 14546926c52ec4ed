"""All that the referee knows of whoever sits in a seat: a bot, a person, or a stored game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TypeAlias

from arena.referee.record import Reason

Reply: TypeAlias = tuple[str, float, str]
"""A move, the milliseconds charged for it, and a comment."""


class Fault(Exception):
    """Raised by a player that forfeits. `hint` may be published; `evidence` may quote what the bot wrote."""

    def __init__(self, reason: Reason, hint: str, evidence: str = "") -> None:
        super().__init__(reason, hint, evidence)
        self.reason = reason
        self.hint = hint
        self.evidence = evidence

    @property
    def detail(self) -> str:
        return f"{self.hint} {self.evidence}".strip()


class Player(ABC):
    """One seat for one game. `lines` are protocol lines, each with its line end; a `limit` is in seconds.

    Any exception but Fault abandons the game, with no record. `leave` is called last, whatever happened.
    """

    def greet(self, lines: str, limit: float) -> None:  # noqa: B027
        """Hear the opening of a game, and return when ready."""

    def expect(self, legal: Sequence[str]) -> None:  # noqa: B027
        """Learn that a move will be asked for. Where seats move together, all learn it before any is asked."""

    @abstractmethod
    def move(self, lines: str, legal: Sequence[str], limit: float) -> Reply:
        """Hear the position, and answer it."""

    def finish(self, lines: str) -> None:  # noqa: B027
        """Hear the end of the game. A player that forfeited does not."""

    def leave(self) -> str:
        """Let go of everything, and return this game's chatter. It may be called more than once."""
        return ""
