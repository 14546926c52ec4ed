"""A player as the referee knows it: a bot, a person or a stored game, which is given turns and gives replies."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from arena.games import Options
from arena.referee.fault import Fault
from arena.referee.limits import Budget, Limits

ILLEGAL_MOVE = "Its move was not a legal one."

Params: TypeAlias = tuple[tuple[str, str], ...]
"""The name and the value of each parameter of a bot."""


class Greeting(NamedTuple):
    """What a seat is told before the first turn. `seed` is for the player's own randomness."""

    game: str
    seat: int
    seats: int
    seed: int
    options: Options
    limits: Limits
    params: Params = ()
    """A bot's own parameters, which its player adds."""


class Turn(NamedTuple):
    """A request for a move."""

    events: Sequence[str]
    """What has happened since the seat's last turn, as far as it may know."""
    view: Sequence[str]
    legal: Sequence[str]
    """The listed moves. There are none where the move is free-form."""
    example: str | None
    """Where the move is free-form, one that is legal."""
    move_ms: int
    """The time for this move."""
    clock_ms: int | None
    """The time left for the whole game, if that is limited."""
    clocks: Sequence[Budget | None]
    """By seat, what is left of each budget. It is empty if no seat has one."""

    @property
    def known_moves(self) -> Sequence[str]:
        """The listed moves, or else the example."""
        return self.legal if self.example is None else (self.example,)


class Reply(NamedTuple):
    """A player's move, the milliseconds charged for it, and its comment."""

    move: str
    ms: float = 0.0
    comment: str = ""


class Ending(NamedTuple):
    """What a seat is told after the last turn: the remaining events, and every seat's rank."""

    events: Sequence[str]
    ranks: Sequence[int]


class Player(ABC):
    """One seat for one game.

    A Fault forfeits, and any other exception abandons the game with no record. `leave` is always called last.
    """

    def own_limits(self, limits: Limits) -> Limits:
        """This player's limits in a game whose usual ones are `limits`."""
        return limits

    def greet(self, greeting: Greeting) -> None:  # noqa: B027
        """Prepare for a game, and return when ready."""

    @abstractmethod
    def move(self, turn: Turn) -> Reply:
        """Choose a move. The referee checks that it is legal."""

    def explain_illegal(self, move: str) -> str:
        """The hint for a move that is not legal. It must not quote the move."""
        return ILLEGAL_MOVE

    def confirm_fault(self, fault: Fault) -> None:  # noqa: B027
        """Make sure that a fault is the player's own, before it forfeits. Raise MachineError if it may not be."""

    def finish(self, ending: Ending) -> None:  # noqa: B027
        """Learn how the game ended. A player that forfeited does not."""

    def leave(self) -> str:
        """Release everything, and return this game's debug output. It may be called more than once."""
        return ""
