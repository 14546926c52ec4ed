"""Keeps forked workers supplied with batches, and replaces those that die."""

import logging
import os
import select
import signal
import socket
import time
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from arena.entries.entry import CannotPlay
from arena.entries.snapshot import Snapshot
from arena.errors import ArenaError, MachineError
from arena.runners.channel import Channel
from arena.runners.deaths import Deaths, cause_of_death
from arena.runners.runner import POLL_SECONDS, FinishedJob, Job, RunContext, Runner
from arena.runners.worker import STOP_SECONDS, STOP_SIGNALS, Admission, Batch, BatchEnd, Task, work

_BATCH_SECONDS = 0.1
_LARGEST_BATCH = 512
_MAX_TOGETHER = 32
"""How many more games of one pairing a worker reserves, to keep its bots' processes."""

log = logging.getLogger(__name__)


class _Worker:
    """The coordinator's view of one worker. `batch` is sent and unanswered; `queue` is reserved for it."""

    def __init__(self, context: RunContext) -> None:
        ours, theirs = (end.detach() for end in socket.socketpair())
        quiet, their_quiet = os.pipe()
        os.set_blocking(quiet, False)
        coordinator = os.getpid()
        self.pid = os.fork()
        if not self.pid:
            work(context, coordinator, Channel(theirs), Channel(their_quiet))
        os.close(theirs)
        os.close(their_quiet)
        self.loud, self.quiet = Channel(ours), Channel(quiet)
        self.queue: deque[Task] = deque()
        self.batch: deque[Task] = deque()
        self.idle = True
        self.batch_size = 1
        self._jobs_sent = 0
        self._met: set[str] = set()

    def start_batch(self, snapshots: Mapping[str, Snapshot]) -> None:
        tasks = [self.queue.popleft() for _ in range(min(self.batch_size, len(self.queue)))]
        jobs = [task for task in tasks if isinstance(task, Job)]
        new = {version for job in jobs for version in job.versions} - self._met
        self._met |= new
        self.batch, self._jobs_sent, self.idle = deque(tasks), len(jobs), False
        # If the worker is dead, its socket says so next.
        with suppress(ConnectionError):
            self.loud.send(Batch(tasks, [snapshots[version] for version in new]))

    def end_batch(self, seconds: float) -> None:
        if self._jobs_sent:
            fitting = int((self._jobs_sent - len(self.batch)) * _BATCH_SECONDS / max(seconds, 1e-6))
            self.batch_size = max(1, min(fitting, 4 * self.batch_size, _LARGEST_BATCH))
        self.queue.extendleft(reversed(self.batch))
        self.batch.clear()
        self.idle = True

    def end(self) -> int:
        """Kill the process if it still lives, and return how it ended."""
        os.kill(self.pid, signal.SIGKILL)
        self.loud.close()
        self.quiet.close()
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


class LocalRunner(Runner):
    """Forks `workers` processes at once, so make it before any thread. They die with the thread that forked them."""

    def __init__(self, context: RunContext, workers: int) -> None:
        self.workers = workers
        self.guards = (context.guards,)
        self._context = context
        self._snapshots: dict[str, Snapshot] = {}
        self._pool: list[_Worker] = []
        self._poll = select.poll()
        self._spare: deque[Task] = deque()
        self._deaths = Deaths()
        try:
            for _ in range(workers):
                self._hire()
        except BaseException:
            self.close()
            raise

    def admit(self, snapshots: Iterable[Snapshot], greeting: str) -> Iterator[tuple[Snapshot, CannotPlay | None]]:
        waiting = (Admission(snapshot, greeting) for snapshot in snapshots)
        self._supply(waiting)
        while self.busy:
            answers = self._listen(POLL_SECONDS)
            self._supply(waiting)
            for admission, failure in answers:
                self.accept(admission.snapshot)
                yield admission.snapshot, failure

    def accept(self, snapshot: Snapshot) -> None:
        self._snapshots[snapshot.version] = snapshot

    def feed(self, jobs: Iterator[Job]) -> None:
        self._supply(jobs)

    def collect(self, timeout: float = POLL_SECONDS) -> list[FinishedJob]:
        return [FinishedJob(job, packed) for job, packed in self._listen(timeout)]

    @property
    def busy(self) -> bool:
        return bool(self._spare) or any(worker.queue or not worker.idle for worker in self._pool)

    def close(self) -> None:
        """Workers get a moment to end their bots and tidy up."""
        pool, self._pool = self._pool, []
        try:
            for worker in pool:
                os.kill(worker.pid, signal.SIGTERM)
            deadline = time.monotonic() + STOP_SECONDS
            for worker in pool:
                _await_end(worker.loud, deadline)
        finally:
            for worker in pool:
                worker.end()

    def _hire(self) -> None:
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            self._pool.append(_Worker(self._context))
        except OSError as error:
            raise MachineError(
                f"cannot start worker {len(self._pool) + 1} ({error.strerror}). Lower `workers`, and run again."
            ) from error
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        self._poll.register(self._pool[-1].loud.fd, select.POLLIN)

    def _supply(self, tasks: Iterator[Task]) -> None:
        for worker in self._pool:
            if worker.idle:
                self._reserve(worker, tasks)
                if worker.queue:
                    worker.start_batch(self._snapshots)

    def _reserve(self, worker: _Worker, tasks: Iterator[Task]) -> None:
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

    def _listen(self, timeout: float) -> list[tuple[Any, Any]]:
        """Each task that has been answered, with its answer."""
        answers = []
        ready = {fd for fd, _ in self._poll.poll(timeout * 1000)}
        for worker in list(self._pool):
            # The quiet pipe is read second, so that it has all that was written before these messages.
            messages = worker.loud.receive() if worker.loud.fd in ready else []
            for message in (worker.quiet.receive() if worker.batch else []) + messages:
                if isinstance(message, BatchEnd):
                    worker.end_batch(message.seconds)
                elif isinstance(message, logging.LogRecord):
                    logging.getLogger(message.name).handle(message)
                elif isinstance(message, ArenaError):
                    raise message
                else:
                    answers.append((worker.batch.popleft(), message))
            if worker.loud.ended:
                self._replace(worker)
        return answers

    def _replace(self, worker: _Worker) -> None:
        self._pool.remove(worker)
        self._poll.unregister(worker.loud.fd)
        how = cause_of_death(worker.end())
        log.warning("worker %d died (%s); %d tasks go to others", worker.pid, how, len(worker.batch))
        self._spare.extendleft(reversed(worker.batch + worker.queue))
        if worker.batch:
            self._deaths.count(worker.batch[0], how)
        self._hire()


def _keep_together(task: Task, following: Task) -> bool:
    if isinstance(task, Job) and isinstance(following, Job):
        return any(task.reuse) and sorted(task.setup.bots) == sorted(following.setup.bots)
    return False


def _await_end(loud: Channel, deadline: float) -> None:
    poll = select.poll()
    poll.register(loud.fd, select.POLLIN)
    while not loud.ended and (left := deadline - time.monotonic()) > 0 and poll.poll(left * 1000):
        loud.receive()
