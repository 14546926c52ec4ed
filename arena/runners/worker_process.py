"""Starts a worker process, sends it batches and takes its answers. The local and the cluster runner both use it.

A worker is a new interpreter, so its caller may have threads. A command that has none forks it, which is far quicker.
"""

import logging
import os
import select
import signal
import socket
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, TypeAlias

from arena.entries.snapshot import Snapshot
from arena.errors import ArenaError
from arena.hosting.launcher import remove_scratch_of
from arena.runners.channel import Channel
from arena.runners.forking import ForkedProcess, can_fork
from arena.runners.job import Batch, BatchEnd, Job, RunContext, Task
from arena.runners.watchdog import STUCK_STATUS, stuck

STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
STOP_SECONDS = 0.5
"""How long a worker that is told to stop gets, to end its bots and remove their files."""
_Process: TypeAlias = "subprocess.Popen[bytes] | ForkedProcess"


class WorkerProcess:
    """The runner's end of one worker, for one thread at a time. `on_log` is given the worker's log records.

    The process dies with the thread that started it, and its bots die with the process. With `release`, it refuses
    to work if the Arena that is installed by then is another.
    """

    def __init__(self, context: RunContext, on_log: Callable[[logging.LogRecord], None], release: str = "") -> None:
        self.pending: deque[Task] = deque()
        """The tasks of the latest batch that have no answer. Once it is not `busy`, they were never begun."""
        self.busy = False
        self.batch_seconds = 0.0
        """How long the latest batch took."""
        self._on_log = on_log
        self._context = context
        self._sent: dict[str, Snapshot] = {}
        # A fork has its parent's hash seed, and only Arena's own games are known not to depend on the order of a set.
        self._process, self._control, self._results = _start(release, not context.game.version and can_fork())
        self.pid, self.fd = self._process.pid, self._control.fd
        self._send(context)

    @property
    def died(self) -> bool:
        return self._control.ended

    def send(self, tasks: Iterable[Task], snapshots: Mapping[str, Snapshot], seconds: float) -> None:
        """Begin a batch, no task of which starts after `seconds`. `snapshots` has every bot in use, by version."""
        self.pending, self.busy = deque(tasks), True
        # A version that has left and come back has new files, which a kept process cannot read.
        forget = [version for version, sent in self._sent.items() if snapshots.get(version) is not sent]
        for version in forget:
            del self._sent[version]
        named = {version for task in self.pending if isinstance(task, Job) for version in task.versions}
        new = {version: snapshots[version] for version in named - self._sent.keys()}
        self._sent |= new
        self._send(Batch(self.pending, list(new.values()), seconds, forget))

    def receive(self, readable: bool) -> list[tuple[Any, Any]]:
        """Each task that has been answered since the last call, with its answer. A worker's error is raised.

        `readable` says whether a poll found `fd` so.
        """
        # The results pipe is read second, so that it has all that was written before these messages.
        messages = self._control.receive() if readable else []
        answers = []
        for message in (self._results.receive() if self.busy else []) + messages:
            if isinstance(message, BatchEnd):
                self.busy, self.batch_seconds = False, message.seconds
            elif isinstance(message, logging.LogRecord):
                self._on_log(message)
            elif isinstance(message, ArenaError):
                raise message
            else:
                answers.append((self.pending.popleft(), message))
        if self.died and self._context.game.version and self._exit_status() == STUCK_STATUS:
            raise stuck(self._context.greeting.game)
        return answers

    def is_readable(self, timeout: float) -> bool:
        """Wait up to `timeout` seconds for a message or for the worker's death."""
        poll = select.poll()
        poll.register(self.fd, select.POLLIN)
        return bool(poll.poll(timeout * 1000))

    def kill(self) -> str:
        """Kill the process if it still lives, and say how it ended. Call this or `stop_workers`, once."""
        self._process.kill()
        self._control.close()
        self._results.close()
        code = self._process.wait()
        remove_scratch_of(self._context.root, self.pid)
        return f"signal {-code}" if code < 0 else f"exit status {code}"

    def _exit_status(self) -> int | None:
        assert isinstance(self._process, subprocess.Popen), "a plug-in game's worker is never a fork"
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(STOP_SECONDS)
        return self._process.returncode

    def _send(self, message: object) -> None:
        # If the worker is dead, its socket says so next.
        with suppress(ConnectionError):
            self._control.send(message)


def stop_workers(workers: Collection[WorkerProcess]) -> None:
    """Ask the workers to stop, and kill those that have not within STOP_SECONDS."""
    try:
        for worker in workers:
            worker._process.terminate()
        deadline = time.monotonic() + STOP_SECONDS
        for worker in workers:
            while not worker.died and (left := deadline - time.monotonic()) > 0 and worker.is_readable(left):
                worker._control.receive()
    finally:
        for worker in workers:
            worker.kill()


def _start(release: str, fork: bool) -> tuple[_Process, Channel, Channel]:
    """A new worker, its control socket and its results pipe."""
    ours, theirs = socket.socketpair()
    with ours, theirs, ExitStack() as undo:
        results, their_results = os.pipe()
        undo.callback(os.close, results)
        os.set_blocking(results, False)
        files = (theirs.fileno(), their_results)
        # A Ctrl-C must not reach it before it has its handlers.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            process = _fork(release, files) if fork else _spawn(release, files)
            undo.callback(process.wait)
            undo.callback(process.kill)
        finally:
            os.close(their_results)
            # A Ctrl-C that was held back is raised here.
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        undo.pop_all()
        return process, Channel(ours.detach()), Channel(results)


def _fork(release: str, files: tuple[int, int]) -> _Process:
    from arena.runners.worker import main

    return ForkedProcess(partial(main, release, os.getpid(), *files), files)


def _spawn(release: str, files: tuple[int, int]) -> _Process:
    # It must find the modules that this process does.
    program = f"import sys; sys.path[:] = {list(map(str, sys.path))!a}; import gc; gc.disable(); "
    program += f"from arena.runners.worker import main; main{(release, os.getpid(), *files)!a}"
    # Every worker must order a game's sets alike.
    environment = {"PYTHONHASHSEED": "0", **os.environ}
    command = [sys.executable, "-P", "-c", program]
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=files, env=environment)
