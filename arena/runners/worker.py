"""The program of a worker process: it takes a batch of tasks, answers each as it is done, and waits for more.

Answers go down the *results* pipe, which the runner empties at its own pace, so that a finished game leaves the
worker at once and yet wakes nobody. The *control* socket does wake the runner: for the end of a batch, a failure,
a line of the log, and answers that the pipe might not hold.
"""

import ctypes
import gc
import logging
import os
import signal
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from multiprocessing_logging import MultiProcessingHandler

from arena.entries.snapshot import Snapshot
from arena.errors import MachineError
from arena.hosting.cores import allowed_cores, pin_to_cores
from arena.hosting.referee_program.host import host_for
from arena.referee.record import Record
from arena.runners.channel import Channel, encode
from arena.runners.failures import as_machine_error
from arena.runners.job import BatchEnd, Job, RunContext
from arena.runners.second_tries import SecondTries
from arena.runners.watchdog import watching
from arena.store.codec import pack

_PIPE_BYTES = 32 * 1024 if sys.platform == "linux" else 8 * 1024
_PR_SET_PDEATHSIG, _PR_SET_NAME = 1, 15

log = logging.getLogger(__name__)


class _LogRelay(MultiProcessingHandler):  # type: ignore[misc]
    """multiprocessing-logging's handler, on the worker's own socket.

    Its usual queue is shared by all workers, and one that is killed in mid-write would block the rest.
    """

    def __init__(self, control: Channel) -> None:
        logging.Handler.__init__(self)
        self._send = control.send

    def handleError(self, record: logging.LogRecord) -> None:
        """Ignore the error: the runner has gone, and nobody is left to tell."""


def main(release: str, parent: int, control_fd: int, results_fd: int) -> NoReturn:
    """Work until the runner closes the socket. `WorkerProcess` calls this, with the stop signals blocked."""
    gc.freeze()
    gc.enable()  # It was off for the imports.
    control = Channel(control_fd)
    try:
        _follow_parent(parent)
        if release:
            _check_release(release)
        arena_log = logging.getLogger("arena")
        arena_log.handlers, arena_log.propagate = [_LogRelay(control)], False
        arena_log.setLevel(logging.INFO)
        _serve(control, Channel(results_fd))
    except Exception as error:
        with suppress(OSError):
            control.send(as_machine_error(error))
    finally:
        os._exit(0)


def _check_release(release: str) -> None:
    # Importing it reads all of Arena's code.
    from arena.runners.release import RELEASE, other_release

    if release != RELEASE:
        raise MachineError(other_release(RELEASE, release))


def _follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, stop when it says so, and die when it does."""
    # Bots would inherit SIG_IGN, but not a handler that does nothing.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGHUP, lambda *_: None)
    signal.signal(signal.SIGTERM, _stop)
    if sys.platform == "linux":
        libc = ctypes.CDLL(None)
        libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
        libc.prctl(_PR_SET_NAME, b"arena-worker", 0, 0, 0)  # A fork has its parent's command line.
    if os.getppid() != parent:
        sys.exit()
    signal.pthread_sigmask(signal.SIG_SETMASK, ())


def _stop(*_: object) -> NoReturn:
    signal.signal(signal.SIGTERM, lambda *_: None)
    sys.exit()


def _serve(control: Channel, results: Channel) -> None:
    messages = _messages(control)
    context: RunContext = next(messages)
    game = context.game.load()
    snapshots: dict[str, Snapshot] = {}
    variants: set[str] = set()
    second_tries = SecondTries()
    watchdog = watching(game.name, announce=False) if context.game.version else nullcontext()
    # Under a referee program the bots do not take turns on the cores: all run at once.
    at_once = context.greeting.seats if game.runs_bots else 1
    pin_to_cores(max(context.cores, min(context.cores * at_once, allowed_cores())))
    gc.freeze()
    with watchdog, host_for(game, context.root, context.limits, context.guards) as host:
        log.info("worker started")
        for batch in messages:
            host.forget(batch.forget)
            for version in batch.forget:
                snapshots.pop(version, None)
            snapshots |= {snapshot.version: snapshot for snapshot in batch.snapshots}
            began, written = time.monotonic(), 0
            for task in batch.tasks:
                if isinstance(task, Job):
                    seated = _seated(task, snapshots)
                    if task.params or variants:
                        # There is no end to variants, so only those of the latest game are remembered.
                        earlier, variants = variants, {one.version for one in seated} - snapshots.keys()
                        host.forget(earlier - variants)
                    record = second_tries.play(
                        partial(host.play, game, task.setup, seated, task.reuse, context.greeting)
                    )
                    _log_forfeits(record)
                    answer = encode(pack(record))
                else:
                    answer = encode(host.try_admit(task, context.greeting))
                written += len(answer)
                (results if written <= _PIPE_BYTES else control).write(answer)
                if time.monotonic() - began > batch.seconds:
                    break
            control.send(BatchEnd(time.monotonic() - began))


def _messages(control: Channel) -> Iterator[Any]:
    while not control.ended:
        yield from control.receive()


def _seated(job: Job, snapshots: Mapping[str, Snapshot]) -> list[Snapshot]:
    seated = [snapshots[version] for version in job.versions]
    for seat, params in enumerate(job.params):
        if params:
            seated[seat] = replace(seated[seat], params=params)
    return seated


def _log_forfeits(record: Record) -> None:
    for seat in record.players:
        if seat.forfeit:
            log.info("game %s: %s forfeits (%s). %s", record.id, seat.bot, seat.forfeit.reason, seat.forfeit.detail)
