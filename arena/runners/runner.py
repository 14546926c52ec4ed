"""What plays games for a tournament, a comparison or a league: this machine's cores, or a cluster."""

import logging
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from arena.entries.entry import CannotPlay
from arena.games import Game
from arena.rating.result import Result
from arena.referee.limits import Limits
from arena.referee.match import play
from arena.referee.record import Record, Setup
from arena.store.codec import PackedGame, pack, unpack_record, unpack_result

if TYPE_CHECKING:
    from arena.entries.snapshot import Snapshot
    from arena.hosting.guards import Guards
    from arena.hosting.host import Host

POLL_SECONDS = 0.2
"""The longest, in seconds, that a runner keeps its caller waiting."""
SHUTDOWN_SECONDS = 0.5
"""A machine or a job that is shut down ends its processes in any order, so a bot may go this long before its worker."""

_ENDED_FROM_OUTSIDE = re.compile(r"signal SIG(HUP|INT|KILL|TERM)\b|status (129|130|137|143)\b")

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class RunContext:
    """What all the games of a run share. `game_spec` is for `load_game`, and `root` holds the snapshots."""

    game_spec: str
    limits: Limits
    guards: "Guards"
    root: Path


class Job(NamedTuple):
    """One game to play. By seat, `versions` names the bot's snapshot and `reuse` lets its process be kept."""

    setup: Setup
    versions: tuple[str, ...]
    reuse: tuple[bool, ...]


class FinishedJob(NamedTuple):
    """A finished job."""

    job: Job
    packed: PackedGame

    def result(self) -> Result:
        setup = self.job.setup
        return unpack_result(setup.id, setup.round, setup.bots, self.packed.summary, self.packed.forfeits)

    def record(self) -> Record:
        setup = self.job.setup
        return unpack_record(setup.id, setup.round, setup.bots, self.packed.record)


def play_job(job: Job, game: Game, host: "Host", snapshots: Mapping[str, "Snapshot"], limits: Limits) -> PackedGame:
    """What a worker does with a job. `snapshots` is by version."""
    players = [
        host.player(snapshots[version], name=name, reuse=reuse)
        for name, version, reuse in zip(job.setup.bots, job.versions, job.reuse, strict=True)
    ]
    record = play(game, job.setup, players, limits)
    for seat in record.players:
        if seat.forfeit:
            if _ENDED_FROM_OUTSIDE.search(seat.forfeit.hint):
                # If this worker is next, the forfeit goes with it and the game is played again.
                time.sleep(SHUTDOWN_SECONDS)
            log.info("game %s: %s forfeits (%s). %s", record.id, seat.bot, seat.forfeit.reason, seat.forfeit.detail)
    return pack(record)


class Runner(ABC):
    """Plays jobs in any order, each exactly once. Use it as a context manager, from one thread.

    Whatever is no bot's fault is raised, as a MachineError or a GameError. After any exception it can only be
    closed, which abandons the games in play.
    """

    workers: int
    """How many games it plays at a time."""
    guards: Collection["Guards"] = ()
    """The guards of every machine that it has played on."""

    def introduce(self, bots: Mapping[str, "Snapshot"]) -> None:  # noqa: B027
        """Hear the names of bots that are about to be admitted or accepted, to use in messages."""

    @abstractmethod
    def admit(self, snapshots: Iterable["Snapshot"], greeting: str) -> Iterator[tuple["Snapshot", CannotPlay | None]]:
        """Build each bot and take it as far as `ready`, while no job is out. Yield each with what stopped it."""

    @abstractmethod
    def accept(self, snapshot: "Snapshot") -> None:
        """Let jobs name a bot that a Host on the venue's root has admitted already."""

    @abstractmethod
    def feed(self, jobs: Iterator[Job]) -> None:
        """Take as many of `jobs` as there is room for. Neighbours tend to go to one worker."""

    @abstractmethod
    def collect(self, timeout: float = POLL_SECONDS) -> list[FinishedJob]:
        """The jobs finished since the last call. It may wait `timeout` seconds and still return none."""

    @property
    @abstractmethod
    def busy(self) -> bool:
        """Whether a job was taken and is not yet collected."""

    @abstractmethod
    def close(self) -> None:
        """End every worker and bot, within a second."""

    def play(self, jobs: Iterable[Job]) -> Iterator[list[FinishedJob]]:
        """Play `jobs`, which may be endless. Yield the finished ones, perhaps none, every POLL_SECONDS."""
        waiting = iter(jobs)
        self.feed(waiting)
        while self.busy:
            finished = self.collect()
            self.feed(waiting)
            yield finished

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
