"""The runner for this machine: it keeps its workers supplied with batches, and replaces those that die."""

import logging
import select
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from arena.entries.entry import CannotPlay
from arena.entries.snapshot import Snapshot
from arena.errors import MachineError
from arena.runners.failures import DeathCounter
from arena.runners.job import FinishedJob, Job, RunContext, Task
from arena.runners.runner import POLL_SECONDS, Runner
from arena.runners.worker_process import WorkerProcess, stop_workers

_BATCH_SECONDS = 0.1
"""How long a batch should take."""
_MAX_BATCH_SECONDS = 0.3
_MAX_BATCH = 512
_MAX_TOGETHER = 32
"""How many more games of one pairing a worker reserves, to keep its bots' processes."""

log = logging.getLogger(__name__)


class _QueuedWorker(WorkerProcess):
    """A worker with a `queue` of tasks reserved for it, and a batch size that follows its speed."""

    def __init__(self, context: RunContext) -> None:
        super().__init__(context, _relay)
        self.queue: deque[Task] = deque()
        self.batch_size = 1
        self._jobs_sent = 0

    def start_batch(self, snapshots: Mapping[str, Snapshot]) -> None:
        tasks = [self.queue.popleft() for _ in range(min(self.batch_size, len(self.queue)))]
        self._jobs_sent = sum(isinstance(task, Job) for task in tasks)
        self.send(tasks, snapshots, _MAX_BATCH_SECONDS)

    def end_batch(self) -> None:
        if self._jobs_sent:
            fitting = int((self._jobs_sent - len(self.pending)) * _BATCH_SECONDS / max(self.batch_seconds, 1e-6))
            self.batch_size = max(1, min(fitting, 4 * self.batch_size, _MAX_BATCH))
        self.queue.extendleft(reversed(self.pending))
        self.pending.clear()


class LocalRunner(Runner):
    """Plays on `workers` processes of this machine, which die with the thread that started them."""

    def __init__(self, context: RunContext, workers: int) -> None:
        self.workers = workers
        self.guards = (context.guards,)
        self._context = context
        self._snapshots: dict[str, Snapshot] = {}
        self._pool: list[_QueuedWorker] = []
        self._poll = select.poll()
        self._spare: deque[Task] = deque()
        self._deaths = DeathCounter()
        try:
            for _ in range(workers):
                self._start_worker()
        except BaseException:
            self.close()
            raise

    def admit(self, snapshots: Iterable[Snapshot]) -> Iterator[tuple[Snapshot, CannotPlay | None]]:
        waiting = iter(snapshots)
        self.feed(waiting)
        while self.busy:
            answers = self._receive(POLL_SECONDS)
            self.feed(waiting)
            for snapshot, failure in answers:
                self.accept(snapshot)
                yield snapshot, failure

    def accept(self, snapshot: Snapshot) -> None:
        self._snapshots[snapshot.version] = snapshot

    def retain(self, versions: Collection[str]) -> list[Snapshot]:
        tasks = chain(self._spare, *(chain(worker.pending, worker.queue) for worker in self._pool))
        needed = {*versions, *(version for task in tasks if isinstance(task, Job) for version in task.versions)}
        self._snapshots = {version: snapshot for version, snapshot in self._snapshots.items() if version in needed}
        return list(self._snapshots.values())

    def feed(self, jobs: Iterator[Task]) -> None:
        for worker in self._pool:
            if not worker.busy:
                self._reserve(worker, jobs)
                if worker.queue:
                    worker.start_batch(self._snapshots)

    def collect(self, timeout: float = POLL_SECONDS) -> list[FinishedJob]:
        return [FinishedJob(job, packed) for job, packed in self._receive(timeout)]

    @property
    def busy(self) -> bool:
        return bool(self._spare) or any(worker.queue or worker.busy for worker in self._pool)

    def close(self) -> None:
        pool, self._pool = self._pool, []
        stop_workers(pool)

    def _start_worker(self) -> None:
        try:
            self._pool.append(_QueuedWorker(self._context))
        except OSError as error:
            raise MachineError(
                f"cannot start worker {len(self._pool) + 1} ({error.strerror}). Lower `workers`, and run again."
            ) from error
        self._poll.register(self._pool[-1].fd, select.POLLIN)

    def _reserve(self, worker: _QueuedWorker, tasks: Iterator[Task]) -> None:
        """Fill a worker's queue: from the spare tasks, from `tasks`, or else with half of the longest queue."""
        queue, spare = worker.queue, self._spare
        while spare and len(queue) < worker.batch_size:
            queue.append(spare.popleft())
        queue.extend(islice(tasks, max(0, worker.batch_size - len(queue))))
        if not queue:
            longest = max((other.queue for other in self._pool), key=len)
            queue.extendleft([longest.pop() for _ in range((len(longest) + 1) // 2)])
        elif len(queue) == worker.batch_size and not spare:
            for task in islice(tasks, _MAX_TOGETHER):
                if not _keep_together(queue[-1], task):
                    spare.append(task)
                    break
                queue.append(task)

    def _receive(self, timeout: float) -> list[tuple[Any, Any]]:
        """Each task that has been answered, with its answer."""
        answers = []
        readable = {fd for fd, _ in self._poll.poll(timeout * 1000)}
        for worker in list(self._pool):
            was_busy = worker.busy
            answers += worker.receive(worker.fd in readable)
            if was_busy and not worker.busy:
                worker.end_batch()
            if worker.died:
                self._replace(worker)
        return answers

    def _replace(self, worker: _QueuedWorker) -> None:
        self._pool.remove(worker)
        self._poll.unregister(worker.fd)
        how = worker.kill()
        log.warning("worker %d died (%s); %d tasks go to others", worker.pid, how, len(worker.pending))
        self._spare.extendleft(reversed(worker.pending + worker.queue))
        if worker.pending:
            self._deaths.count(worker.pending[0], how)
        self._start_worker()


def _relay(record: logging.LogRecord) -> None:
    logger = logging.getLogger(record.name)
    if logger.isEnabledFor(record.levelno):
        logger.handle(record)


def _keep_together(task: Task, following: Task) -> bool:
    if isinstance(task, Job) and isinstance(following, Job):
        return any(task.reuse) and sorted(task.setup.bots) == sorted(following.setup.bots)
    return False
