"""What the coordinator and a Dask worker tell each other. Both have the same release by the time these are read."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.referee.limits import Limits
from arena.store.codec import PackedGame

TOPIC = "arena"
"""Of the Dask events that carry finished games ahead of a batch that is held up."""


class Terms(NamedTuple):
    """What a worker must offer a run. `game_source` is the code of a game that is one file."""

    run: str
    game_spec: str
    game_version: str
    game_source: bytes | None
    limits: Limits
    sandbox: str


class BatchResult(NamedTuple):
    """How far a batch has got. `games` are its first so many, and `lines` are for the log, each with its level."""

    games: Sequence[PackedGame]
    lines: Sequence[tuple[int, str]] = ()
    seconds: float = 0.0
    death: str | None = None
    """How the slot's process died, if it did so in the game after these."""


class Unprepared(Exception):
    """The worker does not have the run's station or bots, as after a restart. It can be prepared again."""
