"""The life of a worker process: it takes a batch of tasks, answers each as it is done, and asks for more.

Answers go down a *quiet* pipe, which the coordinator empties on its own beat, so that a finished game is out of
the worker at once and yet wakes nobody. The *loud* socket does wake it: for the end of a batch, a failure, a line
of the log, and answers that the pipe might not hold.
"""

import ctypes
import gc
import logging
import os
import signal
import sys
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, NoReturn, TypeAlias

from multiprocessing_logging import MultiProcessingHandler

from arena.entries.entry import CannotPlay
from arena.entries.snapshot import Snapshot
from arena.errors import ArenaError, MachineError
from arena.games.registry import load_game
from arena.hosting.cores import pin_to_core
from arena.hosting.host import Host
from arena.runners.channel import Channel, encode
from arena.runners.runner import Job, RunContext, play_job
from arena.store.codec import PackedGame

STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
STOP_SECONDS = 0.5
"""How long a worker that is told to stop gets, to end its bots and tidy up."""
_QUIET_BYTES = 32 * 1024 if sys.platform == "linux" else 8 * 1024
_PR_SET_PDEATHSIG = 1

log = logging.getLogger(__name__)


class Admission(NamedTuple):
    """A task: take a bot as far as `ready`."""

    snapshot: Snapshot
    greeting: str


class Batch(NamedTuple):
    """`snapshots` are those that the tasks name and the worker has not met."""

    tasks: Sequence["Task"]
    snapshots: Sequence[Snapshot]
    seconds: float = 0.3
    """After this long the worker hands back the rest, which an idle one can then take."""


class BatchEnd(NamedTuple):
    """Whatever of the batch is unanswered was not begun."""

    seconds: float


Task: TypeAlias = Job | Admission
Answer: TypeAlias = PackedGame | CannotPlay | None


class _LogRelay(MultiProcessingHandler):  # type: ignore[misc]
    """multiprocessing-logging's handler on the worker's own socket.

    As it comes, it starts a thread before the fork, and a worker killed in mid-write jams its queue for the rest.
    """

    def __init__(self, loud: Channel) -> None:
        logging.Handler.__init__(self)
        self._send = loud.send

    def handleError(self, record: logging.LogRecord) -> None:
        """The coordinator has gone, and nobody is left to tell."""


def work(context: RunContext, coordinator: int, loud: Channel, quiet: Channel) -> NoReturn:
    """Run in a freshly forked process, with STOP_SIGNALS blocked, until the coordinator hangs up."""
    try:
        _leave_coordinator(coordinator, keep=(loud.fd, quiet.fd))
        arena_log = logging.getLogger("arena")
        arena_log.handlers, arena_log.propagate = [_LogRelay(loud)], False
        _serve(context, loud, quiet)
    except Exception as error:
        with suppress(OSError):
            loud.send(as_machine_error(error))
    finally:
        os._exit(0)


def _leave_coordinator(coordinator: int, keep: tuple[int, int]) -> None:
    """Let go of the coordinator's files and signals, but die when it does."""
    gc.freeze()
    signal.set_wakeup_fd(-1)
    low, high = sorted(keep)
    for first, last in ((3, low), (low + 1, high), (high + 1, os.sysconf("SC_OPEN_MAX"))):
        os.closerange(first, last)
    # Bots would inherit SIG_IGN, but not a handler that does nothing.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGHUP, lambda *_: None)
    signal.signal(signal.SIGTERM, _stop)
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    if os.getppid() != coordinator:
        sys.exit()
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)


def _stop(*_: object) -> NoReturn:
    signal.signal(signal.SIGTERM, lambda *_: None)
    sys.exit()


def _serve(context: RunContext, loud: Channel, quiet: Channel) -> None:
    pin_to_core()
    game = load_game(context.game_spec)
    snapshots: dict[str, Snapshot] = {}
    with Host(context.root, context.limits, context.guards) as host:
        log.info("worker started")
        for batch in _batches(loud):
            snapshots |= {snapshot.version: snapshot for snapshot in batch.snapshots}
            began, written = time.monotonic(), 0
            for task in batch.tasks:
                if isinstance(task, Job):
                    answer = encode(play_job(task, game, host, snapshots, context.limits))
                else:
                    answer = encode(_admit(task, host))
                written += len(answer)
                (quiet if written <= _QUIET_BYTES else loud).write(answer)
                if time.monotonic() - began > batch.seconds:
                    break
            loud.send(BatchEnd(time.monotonic() - began))


def _batches(loud: Channel) -> Iterator[Batch]:
    while not loud.ended:
        yield from loud.receive()


def _admit(task: Admission, host: Host) -> CannotPlay | None:
    try:
        host.admit(task.snapshot, task.greeting)
    except CannotPlay as failure:
        return failure
    return None


def as_machine_error(error: Exception) -> ArenaError:
    """Any failure of a worker as one that can be told to the organiser."""
    if isinstance(error, ArenaError):
        return error
    if isinstance(error, OSError | MemoryError):
        return MachineError(
            f"the machine failed a worker ({error or 'out of memory'}). No bot is blamed, and the stored games "
            "are safe: put it right, or lower `workers`, and run again."
        )
    return MachineError(f"a worker failed, and no bot is blamed:\n{''.join(traceback.format_exception(error))}")
