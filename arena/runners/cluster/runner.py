"""Hands batches of games to Dask, which places them among the workers that can play."""

import logging
import time
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, count, islice
from math import ceil
from typing import Any
from uuid import uuid4

from distributed import KilledWorker

from arena.entries.entry import CannotPlay, MissingTool
from arena.entries.snapshot import Snapshot
from arena.errors import GameError
from arena.hosting.guards import Guards
from arena.runners.cluster.address import SchedulerAddress
from arena.runners.cluster.connection import Call, Connection, WorkerInfo
from arena.runners.cluster.messages import BatchResult, SessionRequest
from arena.runners.cluster.registry import DaskWorker, WorkerRegistry
from arena.runners.cluster.tasks import play_games
from arena.runners.failures import DeathCounter
from arena.runners.job import FinishedJob, Job, RunContext
from arena.runners.local import LocalRunner
from arena.runners.observer import RunObserver
from arena.runners.runner import POLL_SECONDS, Runner

MAX_PENDING_GAMES = 60_000
"""The most games that are taken and not yet finished. A very large cluster gets three for each thread."""
_BATCH_SECONDS = 0.6
_MAX_BATCH = 2048
_OTHER_WORKERS_TIMEOUT = 5.0
"""The seconds for which play waits for the other workers, once the first is ready."""

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _PendingBatch:
    """A batch that Dask has, the workers that may take it, and how many of its games were received."""

    jobs: Sequence[Job]
    workers: Mapping[str, DaskWorker]
    call: Call
    received: int = 0


class ClusterRunner(Runner):
    """Plays on the workers of the Dask scheduler at `address`.

    Bots that start on no Dask worker are tried on this machine too, in up to `workers` processes.
    """

    def __init__(
        self, context: RunContext, workers: int, *, address: SchedulerAddress, sandbox: str, observer: RunObserver
    ) -> None:
        self._run = uuid4().hex
        request = SessionRequest(self._run, context.game, context.greeting, sandbox, context.cores)
        self.workers = 1
        self.guards: list[Guards] = []
        self._waiting: deque[Job] = deque()
        self._batches: dict[int, _PendingBatch] = {}
        self._numbers = count()
        self._finished: list[FinishedJob] = []
        self._batch_size = 1
        self._deaths = DeathCounter()
        self._closed = False
        self._context = context
        self._local_workers = workers if context.guards.complete or sandbox == "off" else 0
        """Zero if this machine lacks a guard: the bots may be sent to a cluster for that very reason."""
        self._connection = Connection(address, self._run, self._on_workers, self._take_games)
        self._registry = WorkerRegistry(self._connection, request, context.root, observer)

    def name_bots(self, bots: Mapping[str, Snapshot]) -> None:
        self._registry.names |= {snapshot.version: name for name, snapshot in bots.items()}

    def admit(self, snapshots: Iterable[Snapshot]) -> Iterator[tuple[Snapshot, CannotPlay | None]]:
        registry, undecided = self._registry, {snapshot.version: snapshot for snapshot in snapshots}
        for snapshot in undecided.values():
            registry.add(snapshot)
        while undecided:
            self._listen(POLL_SECONDS)
            for version in undecided.keys() & registry.admitted:
                yield undecided.pop(version), None
            failures = {version: registry.failures(version) for version in undecided}
            if failures and all(failures.values()):
                yield from self._try_locally(undecided, failures)
                break
        self._wait_for_workers()

    def accept(self, snapshot: Snapshot) -> None:
        self._registry.add(snapshot)
        self._registry.mark_admitted(snapshot.version)

    def retain(self, versions: Collection[str]) -> list[Snapshot]:
        jobs = chain(self._waiting, *(batch.jobs for batch in self._batches.values()))
        return self._registry.retain({*versions, *(version for job in jobs for version in job.versions)})

    def feed(self, jobs: Iterator[Job]) -> None:
        """Give each thread a batch to play and one to follow it. A third waits here, to be shared out evenly."""
        ready = {worker.address: worker for worker in self._registry.workers.values() if worker.ready}
        threads = sum(worker.info.threads for worker in ready.values())
        self.workers = max(1, threads)
        size, waiting = max(1, min(self._batch_size, MAX_PENDING_GAMES // (3 * self.workers))), self._waiting
        pending = len(waiting) + sum(len(batch.jobs) for batch in self._batches.values())
        room = max(MAX_PENDING_GAMES, 3 * threads) - pending
        while True:
            taken = list(islice(jobs, max(0, min(room, size * self.workers - len(waiting)))))
            waiting += taken
            room -= len(taken)
            if not waiting or len(self._batches) >= 2 * threads:
                return
            # Batches shrink towards the end of a wave, so that the threads finish together.
            share = min(size, max(ceil(len(waiting) / threads), size // 16), len(waiting))
            self._submit([waiting.popleft() for _ in range(share)], ready)

    def collect(self, timeout: float = POLL_SECONDS) -> list[FinishedJob]:
        self._listen(timeout)
        finished, self._finished = self._finished, []
        return finished

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._batches or self._finished)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._connection.close()

    def _listen(self, timeout: float) -> None:
        self._registry.send_bots()
        self._connection.listen(timeout)

    def _try_locally(
        self, bots: Mapping[str, Snapshot], failures: Mapping[str, Sequence[CannotPlay]]
    ) -> Iterator[tuple[Snapshot, CannotPlay | None]]:
        """Decide on bots that no worker can start. If this machine can, the workers are at fault."""
        tried: list[tuple[Snapshot, CannotPlay | None]] = [(bot, failures[bot.version][0]) for bot in bots.values()]
        if self._local_workers:
            with LocalRunner(self._context, min(self._local_workers, len(bots))) as local:
                tried = list(local.admit(bots.values()))
        for snapshot, failure in tried:
            if failure:
                self._registry.drop(snapshot.version)
                # A machine that has the compiler knows best what is wrong.
                failure = min([*failures[snapshot.version], failure], key=lambda why: isinstance(why, MissingTool))
            else:
                self._registry.mark_admitted(snapshot.version)
            yield snapshot, failure

    def _wait_for_workers(self) -> None:
        """Wait for a worker to be ready, and a little for the rest, so that the plan can say how many will play."""
        registry, deadline = self._registry, None
        while True:
            ready = [worker for worker in registry.workers.values() if worker.ready]
            if ready:
                deadline = deadline or time.monotonic() + _OTHER_WORKERS_TIMEOUT
                if len(ready) == len(registry.usable) or time.monotonic() > deadline:
                    break
            self._listen(POLL_SECONDS)
        self.workers = sum(worker.info.threads for worker in ready)

    def _submit(self, jobs: list[Job], workers: Mapping[str, DaskWorker]) -> None:
        number = next(self._numbers)
        call = self._connection.call(workers, partial(self._on_answer, number), play_games, self._run, number, jobs)
        self._batches[number] = _PendingBatch(jobs, workers, call)

    def _take_games(self, address: str, number: int, result: BatchResult) -> None:
        """Take the games that are new. Dask plays a batch again from its start when a worker dies."""
        batch = self._batches.get(number)
        if batch and len(result.games) > batch.received:
            guards = batch.workers[address].guards
            if guards and guards not in self.guards:
                self.guards.append(guards)
            self._finished += map(FinishedJob, batch.jobs[batch.received :], result.games[batch.received :])
            batch.received = len(result.games)

    def _on_answer(self, number: int, address: str | None, outcome: Any) -> None:
        batch = self._batches.get(number)
        if batch is None:
            return
        if isinstance(outcome, GameError):
            raise outcome
        if address is None:
            log.warning("Dask failed a batch, which is played again: %r", outcome)
            # It does not say where, and opening new sessions will show.
            for worker in () if isinstance(outcome, KilledWorker) else batch.workers.values():
                self._registry.reopen_session(worker, outcome)
        elif isinstance(outcome, BatchResult):
            self._take_games(address, number, outcome)
            self._end_batch(batch, batch.workers[address], outcome)
        else:
            self._registry.handle_failure(batch.workers[address], outcome)
        self._requeue(number)

    def _end_batch(self, batch: _PendingBatch, worker: DaskWorker, result: BatchResult) -> None:
        for level, line in result.log_lines:
            log.log(level, "%s: %s", worker, line)
        worker.retries, played = 0, len(result.games)
        if result.death is None:
            fitting = int(played * _BATCH_SECONDS / max(result.seconds, 1e-6))
            self._batch_size = max(1, min(fitting, max(8 * played, self._batch_size), _MAX_BATCH))
        elif played < len(batch.jobs):
            log.warning("%s: a process died (%s), and its games are played again", worker, result.death)
            self._deaths.count(batch.jobs[played], result.death)

    def _on_workers(self, infos: Mapping[str, WorkerInfo]) -> None:
        self._registry.update(infos)
        # Dask would keep a batch for ever whose workers have all gone.
        for number in [number for number, batch in self._batches.items() if infos.keys().isdisjoint(batch.workers)]:
            self._requeue(number)

    def _requeue(self, number: int) -> None:
        """Take a batch back from Dask, and put its unfinished jobs first in line."""
        batch = self._batches.pop(number)
        batch.call.cancel()
        self._waiting.extendleft(reversed(batch.jobs[batch.received :]))
