"""Hands batches of games to Dask, which places them among the workers that are fit to play."""

import logging
import time
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from math import ceil
from typing import Any
from uuid import uuid4

from distributed import KilledWorker

from arena.entries.entry import CannotPlay, MissingTool
from arena.entries.snapshot import Snapshot
from arena.errors import GameError
from arena.hosting.guards import Guards
from arena.runners.cluster.address import SchedulerAddress
from arena.runners.cluster.connection import Call, Connection, Listed
from arena.runners.cluster.messages import BatchResult, SessionRequest
from arena.runners.cluster.registry import Member, WorkerRegistry
from arena.runners.cluster.tasks import play_games
from arena.runners.failures import DeathCounter
from arena.runners.job import FinishedJob, Job, RunContext
from arena.runners.local import LocalRunner
from arena.runners.runner import POLL_SECONDS, Runner, RunObserver

MAX_IN_FLIGHT = 60_000
"""Games taken and not yet finished, unless the cluster has more than a third as many threads."""
_BATCH_SECONDS = 0.6
_LARGEST_BATCH = 2048
_STRAGGLERS = 5.0
"""The seconds for which play waits for the other workers, once the first is ready."""

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _PendingBatch:
    """A batch that Dask has, the workers that may take it, and how many of its games are in."""

    jobs: Sequence[Job]
    members: Mapping[str, Member]
    call: Call
    landed: int = 0


class ClusterRunner(Runner):
    """Plays on the workers of the Dask scheduler at `address`.

    It also starts `workers` local processes, for a second opinion on bots that start on no Dask worker.
    """

    def __init__(
        self, context: RunContext, workers: int, *, address: SchedulerAddress, sandbox: str, observer: RunObserver
    ) -> None:
        self._run = uuid4().hex
        request = SessionRequest(self._run, context.game, context.greeting, sandbox)
        self.workers = 1
        self.guards: list[Guards] = []
        self._waiting: deque[Job] = deque()
        self._flights: dict[int, _PendingBatch] = {}
        self._numbers = count()
        self._finished: list[FinishedJob] = []
        self._batch_size = 1
        self._deaths = DeathCounter()
        self._closed = False
        # Who sends strangers' bots away may have no sandbox at home.
        self._home = LocalRunner(context, workers) if context.guards.complete or sandbox == "off" else None
        try:
            self._connection = Connection(address, self._run, self._take_census, self._land)
        except BaseException:
            self._close_home()
            raise
        self._registry = WorkerRegistry(self._connection, request, context.root, observer)

    def name_bots(self, bots: Mapping[str, Snapshot]) -> None:
        self._registry.names |= {snapshot.version: name for name, snapshot in bots.items()}

    def admit(self, snapshots: Iterable[Snapshot]) -> Iterator[tuple[Snapshot, CannotPlay | None]]:
        registry, undecided = self._registry, {snapshot.version: snapshot for snapshot in snapshots}
        for snapshot in undecided.values():
            registry.add(snapshot)
        while undecided:
            self._listen(POLL_SECONDS)
            for version in undecided.keys() & registry.proven:
                yield undecided.pop(version), None
            failures = {version: registry.failures(version) for version in undecided}
            if all(failures.values()):
                yield from self._judge(undecided, failures)
                break
        self._close_home()
        self._muster()

    def accept(self, snapshot: Snapshot) -> None:
        self._registry.add(snapshot)
        self._registry.prove(snapshot.version)

    def feed(self, jobs: Iterator[Job]) -> None:
        """Each thread has a batch in play and one behind it, and a third is kept back here to share out evenly."""
        ready = {member.address: member for member in self._registry.members.values() if member.ready}
        threads = sum(member.listed.threads for member in ready.values())
        self.workers = max(1, threads)
        size, waiting = max(1, min(self._batch_size, MAX_IN_FLIGHT // (3 * self.workers))), self._waiting
        room = max(MAX_IN_FLIGHT, 3 * threads) - len(waiting) - sum(len(out.jobs) for out in self._flights.values())
        while True:
            taken = list(islice(jobs, max(0, min(room, size * self.workers - len(waiting)))))
            waiting += taken
            room -= len(taken)
            if not waiting or len(self._flights) >= 2 * threads:
                return
            # Batches shrink towards the end of a wave, so that the threads finish together.
            share = min(size, max(ceil(len(waiting) / threads), size // 16), len(waiting))
            self._launch([waiting.popleft() for _ in range(share)], ready)

    def collect(self, timeout: float = POLL_SECONDS) -> list[FinishedJob]:
        self._listen(timeout)
        finished, self._finished = self._finished, []
        return finished

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._flights or self._finished)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            try:
                self._connection.close()
            finally:
                self._close_home()

    def _listen(self, timeout: float) -> None:
        self._registry.tend()
        self._connection.listen(timeout)

    def _judge(
        self, bots: Mapping[str, Snapshot], failures: Mapping[str, Sequence[CannotPlay]]
    ) -> Iterator[tuple[Snapshot, CannotPlay | None]]:
        """No worker can start these bots. If this machine can, as it would in a local run, the workers are at fault."""
        verdicts: Iterable[tuple[Snapshot, CannotPlay | None]] = [(bot, failures[key][0]) for key, bot in bots.items()]
        for snapshot, failure in self._home.admit(bots.values()) if self._home else verdicts:
            if failure:
                self._registry.drop(snapshot.version)
                # A machine that has the compiler knows best what is wrong.
                yield (
                    snapshot,
                    min([*failures[snapshot.version], failure], key=lambda why: isinstance(why, MissingTool)),
                )
            else:
                self._registry.prove(snapshot.version)
                yield snapshot, None

    def _muster(self) -> None:
        """Wait for a worker to be ready, and a little for the rest, so that the plan can say how many will play."""
        registry, until = self._registry, None
        while True:
            ready = [member for member in registry.members.values() if member.ready]
            if ready:
                until = until or time.monotonic() + _STRAGGLERS
                if len(ready) == len(registry.candidates) or time.monotonic() > until:
                    break
            self._listen(POLL_SECONDS)
        self.workers = sum(member.listed.threads for member in ready)

    def _close_home(self) -> None:
        home, self._home = self._home, None
        if home:
            home.close()

    def _launch(self, jobs: list[Job], members: Mapping[str, Member]) -> None:
        number = next(self._numbers)
        call = self._connection.call(members, partial(self._answered, number), play_games, self._run, number, jobs)
        self._flights[number] = _PendingBatch(jobs, members, call)

    def _land(self, address: str, number: int, report: BatchResult) -> None:
        """Take the games that are new. Dask plays a batch again from its start when a worker dies."""
        flight = self._flights.get(number)
        if flight and len(report.games) > flight.landed:
            guards = flight.members[address].guards
            if guards and guards not in self.guards:
                self.guards.append(guards)
            self._finished += map(FinishedJob, flight.jobs[flight.landed :], report.games[flight.landed :])
            flight.landed = len(report.games)

    def _answered(self, number: int, address: str | None, outcome: Any) -> None:
        flight = self._flights.get(number)
        if flight is None:
            return
        if isinstance(outcome, GameError):
            raise outcome
        if address is None:
            log.warning("Dask failed a batch, which is played again: %r", outcome)
            # It does not say where, and preparing the workers again will show.
            for member in () if isinstance(outcome, KilledWorker) else flight.members.values():
                self._registry.prepare_again(member, outcome)
        elif isinstance(outcome, BatchResult):
            self._land(address, number, outcome)
            self._learn(flight, flight.members[address], outcome)
        else:
            self._registry.mishap(flight.members[address], outcome)
        self._recall(number)

    def _learn(self, flight: _PendingBatch, member: Member, report: BatchResult) -> None:
        for level, line in report.lines:
            log.log(level, "%s: %s", member, line)
        member.setbacks, played = 0, len(report.games)
        if report.death is None:
            fitting = int(played * _BATCH_SECONDS / max(report.seconds, 1e-6))
            self._batch_size = max(1, min(fitting, max(8 * played, self._batch_size), _LARGEST_BATCH))
        elif played < len(flight.jobs):
            log.warning("%s: a process died (%s), and its games are played again", member, report.death)
            self._deaths.count(flight.jobs[played], report.death)

    def _take_census(self, listed: Mapping[str, Listed]) -> None:
        self._registry.take_census(listed)
        # Dask would keep a batch for ever whose workers have all gone.
        for number in [number for number, out in self._flights.items() if listed.keys().isdisjoint(out.members)]:
            self._recall(number)

    def _recall(self, number: int) -> None:
        flight = self._flights.pop(number)
        flight.call.cancel()
        self._waiting.extendleft(reversed(flight.jobs[flight.landed :]))
