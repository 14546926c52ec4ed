"""One run's session on one Dask worker: its workspace, its bots, and a worker process for each thread.

Games are not played in Dask's threads: there they would share one interpreter lock, could not have a core each,
and could not be stopped.
"""

import logging
import resource
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import Any

from arena.entries.entry import CannotPlay
from arena.entries.snapshot import Snapshot, unpack
from arena.errors import MachineError
from arena.hosting.guards import find_guards
from arena.hosting.retention import Sweeper, in_use
from arena.hosting.soundness import FilesLost, list_files
from arena.hosting.workspace import Workspace
from arena.referee.limits import Limits
from arena.runners.cluster.messages import BatchResult, SessionMissing, SessionRequest
from arena.runners.failures import SHUTDOWN_SECONDS, DeathCounter
from arena.runners.job import Job, RunContext, Task
from arena.runners.release import RELEASE
from arena.runners.runner import POLL_SECONDS
from arena.runners.worker_process import WorkerProcess, stop_workers
from arena.store.codec import PackedGame
from arena.text import size

_MAX_BATCH_SECONDS = 0.8
_SEND_AHEAD_SECONDS = 1.0
"""After this long, a batch's finished games do not wait for the one in play."""
_PAUSE_SECONDS = 0.005


class _WorkerDied(Exception):
    """A worker process has died. Its text says how."""


class WorkerSession:
    """Plays one run's games on this machine, from any thread.

    Whatever it raises but SessionMissing and GameError means that the Dask worker is of no use.
    """

    def __init__(self, request: SessionRequest, threads: int) -> None:
        self.guards = find_guards(request.sandbox)
        _check_memory(request.greeting.limits)
        self.closed = False
        self._threads = threads
        self._admitted: dict[str, Snapshot] = {}
        self._log_lines: SimpleQueue[tuple[int, str]] = SimpleQueue()
        self._idle: SimpleQueue[WorkerProcess | None] = SimpleQueue()
        for _ in range(threads):
            self._idle.put(None)
        self._workspace = Workspace()
        self._sweeper = Sweeper(self._workspace.root)
        self._sweeping = threading.Lock()
        self._context = RunContext(request.game, request.greeting, self.guards, self._workspace.root, request.cores)
        try:
            self._start_workers()
        except BaseException:
            self.close()
            raise

    def admit(self, sent: Snapshot, packed: bytes) -> CannotPlay | None:
        """Build a bot and take it as far as `ready`. Return what stopped it."""
        deaths = DeathCounter()
        while True:
            try:
                with self._worker() as worker:
                    snapshot = unpack(packed, self._context.root, like=sent)
                    list_files(snapshot)
                    with in_use(snapshot.home):
                        failure: CannotPlay | None = self._finish(worker, [snapshot])[0]
                    if failure:
                        # The bot is at fault only if its worker outlives it.
                        time.sleep(SHUTDOWN_SECONDS)
                        self._finish(worker, [])
                    else:
                        with self._sweeping:
                            self._admitted[snapshot.version] = snapshot
                            self._sweeper.note_entered(snapshot.home)
                    return failure
            except _WorkerDied as death:
                deaths.count(snapshot, str(death))

    def forget(self, versions: Sequence[str]) -> None:
        """Remove the snapshots and builds of bots that have left the field."""
        with self._sweeping:
            for version in versions:
                self._admitted.pop(version, None)
            self._sweeper.sweep([snapshot.home for snapshot in list(self._admitted.values())])

    def play(self, jobs: Sequence[Job], send_ahead: Callable[[BatchResult], None]) -> BatchResult:
        """Play the first of `jobs`, as many as fit into a batch's time."""
        if any(version not in self._admitted for job in jobs for version in job.versions):
            raise SessionMissing
        games: list[PackedGame] = []
        began, sent = time.monotonic(), 0
        try:
            with self._worker() as worker:
                for answers in self._run(worker, jobs):
                    games += answers
                    if not answers and len(games) > sent and time.monotonic() - began > _SEND_AHEAD_SECONDS:
                        send_ahead(BatchResult(games))
                        sent = len(games)
        except _WorkerDied as death:
            return BatchResult(games, self._take_log_lines(), death=str(death))
        return BatchResult(games, self._take_log_lines(), time.monotonic() - began)

    def close(self) -> None:
        """End every worker process and bot, and remove the workspace. Only one thread may call it."""
        self.closed = True
        workers = list(filter(None, [self._idle.get() for _ in range(self._threads)]))
        # A thread that is waiting for a worker can now find the session closed.
        self._idle.put(None)
        with closing(self._workspace):
            stop_workers(workers)

    def _start_workers(self) -> None:
        """Start them all at once, and wait until one has loaded the game."""
        for _ in range(self._threads):
            worker = self._idle.get()
            try:
                worker = WorkerProcess(self._context, self._keep_log_line, RELEASE)
            finally:
                self._idle.put(worker)
        try:
            with self._worker() as worker:
                self._finish(worker, [])
        except _WorkerDied as death:
            raise MachineError(f"its process for games does not start ({death}). See the worker's log.") from None

    @contextmanager
    def _worker(self) -> Iterator[WorkerProcess]:
        """An idle worker process. After any failure it is ended, and the next use starts another."""
        worker = self._idle.get()
        try:
            if self.closed:
                raise SessionMissing
            worker = worker or WorkerProcess(self._context, self._keep_log_line, RELEASE)
            yield worker
        except BaseException as error:
            failed, worker = worker, None
            if failed and not isinstance(error, _WorkerDied):
                stop_workers([failed])
            if isinstance(error, FilesLost):
                raise SessionMissing(str(error)) from None
            raise
        finally:
            self._idle.put(worker)

    def _run(self, worker: WorkerProcess, tasks: Sequence[Task]) -> Iterator[list[Any]]:
        """Send a batch, and yield its new answers at least every POLL_SECONDS."""
        worker.send(tasks, self._admitted, _MAX_BATCH_SECONDS)
        while True:
            answers = worker.receive(worker.is_readable(POLL_SECONDS))
            if self.closed:
                raise SessionMissing
            yield [answer for _, answer in answers]
            if not worker.busy:
                return
            if worker.died:
                raise _WorkerDied(worker.kill())
            # Waking for each game of a large batch would take a good share of the core.
            time.sleep(_PAUSE_SECONDS)

    def _finish(self, worker: WorkerProcess, tasks: Sequence[Task]) -> list[Any]:
        return [answer for answers in self._run(worker, tasks) for answer in answers]

    def _keep_log_line(self, record: logging.LogRecord) -> None:
        self._log_lines.put((record.levelno, record.getMessage()))

    def _take_log_lines(self) -> list[tuple[int, str]]:
        """What any of the worker processes has logged since the last call."""
        lines = []
        with suppress(Empty):
            while True:
                lines.append(self._log_lines.get_nowait())
        return lines


def _check_memory(limits: Limits) -> None:
    """Refuse a `ulimit` that is below the memory that bots are promised, since they inherit it."""
    for flag, most in (
        ("-v", resource.getrlimit(resource.RLIMIT_AS)[0]),
        ("-d", resource.getrlimit(resource.RLIMIT_DATA)[1]),
    ):
        if most != resource.RLIM_INFINITY and most < limits.memory:
            raise MachineError(f"its `ulimit {flag}` of {size(most)} is below limits.memory, {size(limits.memory)}.")
