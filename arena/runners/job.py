"""The work that a runner hands to its workers, and what comes back."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeAlias

from arena.entries.snapshot import Snapshot
from arena.games.registry import GameCode
from arena.hosting.guards import Guards
from arena.rating.result import Result
from arena.referee.limits import Limits
from arena.referee.player import Greeting, Params
from arena.referee.record import Record, Setup
from arena.store.codec import PackedGame, unpack_record, unpack_result


@dataclass(frozen=True, slots=True)
class RunContext:
    """What all the games of a run share on one machine. `root` is the workspace, which holds the snapshots."""

    game: GameCode
    greeting: Greeting
    """What a bot is greeted with when it is tried before play."""
    guards: Guards
    root: Path
    cores: int = 1
    """How many cores each worker takes."""

    @property
    def limits(self) -> Limits:
        return self.greeting.limits


class Job(NamedTuple):
    """One game to play. By seat, `versions` names the bot's snapshot and `reuse` lets its process be kept."""

    setup: Setup
    versions: tuple[str, ...]
    reuse: tuple[bool, ...]
    params: tuple[Params, ...] = ()
    """By seat, any `params` to play with in the place of the snapshot's own. Such a variant needs no admission."""


class FinishedJob(NamedTuple):
    """A job and the game that came of it."""

    job: Job
    packed: PackedGame

    def result(self) -> Result:
        setup = self.job.setup
        return unpack_result(setup.id, setup.round, setup.bots, self.packed.summary, self.packed.forfeits)

    def record(self) -> Record:
        setup = self.job.setup
        return unpack_record(setup.id, setup.round, setup.bots, self.packed.record)


Task: TypeAlias = Job | Snapshot
"""A game to play, answered with a PackedGame; or a bot to admit, answered with a CannotPlay or None."""


class Batch(NamedTuple):
    """Tasks for one worker, with the snapshots that they name and that it has not been sent before."""

    tasks: Sequence[Task]
    snapshots: Sequence[Snapshot]
    seconds: float
    """After this long the worker begins no more of the tasks, so that an idle one can take them."""
    forget: Sequence[str] = ()
    """The versions that the worker was sent before, and is to let go of first."""


class BatchEnd(NamedTuple):
    """A worker's message that it has finished a batch, in this time. The tasks with no answer were not begun."""

    seconds: float
