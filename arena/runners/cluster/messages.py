"""What the coordinator and a Dask worker tell each other. Both have the same release by the time these are read."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.games.registry import GameCode
from arena.referee.player import Greeting
from arena.store.codec import PackedGame

TOPIC = "arena"
"""The topic of the Dask events that carry finished games ahead of a batch that is held up."""


class SessionRequest(NamedTuple):
    """What a Dask worker needs to open a session for the run with the id `run`."""

    run: str
    game: GameCode
    greeting: Greeting
    sandbox: str
    cores: int = 1


class BatchResult(NamedTuple):
    """How far a batch has got. `games` are those of its first jobs, and each of `log_lines` has its level."""

    games: Sequence[PackedGame]
    log_lines: Sequence[tuple[int, str]] = ()
    seconds: float = 0.0
    death: str | None = None
    """How the worker process died, if it did so in the game after these."""


class SessionMissing(Exception):
    """The worker does not have the run's session or bots, as after a restart. A new session can be opened."""
