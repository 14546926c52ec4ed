"""The interface of a runner, which plays many games at once: on this machine's cores, or on a cluster."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Self

from arena.entries.entry import CannotPlay
from arena.entries.snapshot import Snapshot
from arena.hosting.guards import Guards
from arena.runners.job import FinishedJob, Job

POLL_SECONDS = 0.2
"""The longest that a runner keeps its caller waiting."""


class Runner(ABC):
    """Plays jobs in any order, each exactly once. Use it as a context manager, from one thread.

    Whatever is no bot's fault is raised, as a MachineError or a GameError. After any exception it can only be
    closed, which abandons the games in play.
    """

    workers: int
    """How many games it plays at a time."""
    guards: Collection[Guards] = ()
    """The guards of every machine that it has played on."""

    def name_bots(self, bots: Mapping[str, Snapshot]) -> None:  # noqa: B027
        """Learn the names of bots that are about to be admitted or accepted, to use in messages."""

    @abstractmethod
    def admit(self, snapshots: Iterable[Snapshot]) -> Iterator[tuple[Snapshot, CannotPlay | None]]:
        """Build each bot and take it as far as `ready`, while no job is out. Yield each with what stopped it."""

    @abstractmethod
    def accept(self, snapshot: Snapshot) -> None:
        """Let jobs name a bot that a Host in the run's workspace has admitted already."""

    @abstractmethod
    def retain(self, versions: Collection[str]) -> list[Snapshot]:
        """Forget the bots that are not of these versions, unless an unfinished job names them. Return all it keeps."""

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
