"""A process that plays for one thread of a Dask worker.

Games are not played in the thread itself: there they would share one interpreter lock, could not have a core each,
and could not be stopped. The process is started afresh, as a Dask worker has too many threads to be forked.
"""

import logging
import os
import pickle
import select
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from arena.entries.snapshot import Snapshot
from arena.errors import ArenaError
from arena.runners.channel import Channel
from arena.runners.deaths import cause_of_death
from arena.runners.release import RELEASE
from arena.runners.runner import POLL_SECONDS, RunContext
from arena.runners.worker import STOP_SECONDS, Batch, BatchEnd, Task

_NAP = 0.005


class SlotDied(Exception):
    """Its text is the cause."""


class Slot:
    """For one thread at a time. The process dies with the thread that started it, and its bots with the process."""

    def __init__(self, context: RunContext, game_version: str) -> None:
        ours, theirs = socket.socketpair()
        quiet, their_quiet = os.pipe()
        os.set_blocking(quiet, False)
        self._loud, self._quiet = Channel(ours.detach()), Channel(quiet)
        self._met: set[str] = set()
        self._lines: list[tuple[int, str]] = []
        self.ended = False
        files = (theirs.fileno(), their_quiet)
        try:
            # -P keeps the folder that the worker was started in from hiding a module.
            command = [
                sys.executable,
                "-P",
                "-m",
                "arena.runners.cluster.slot_main",
                RELEASE,
                *map(str, (os.getpid(), *files)),
            ]
            self._process = subprocess.Popen(command, bufsize=0, stdin=subprocess.PIPE, pass_fds=files)
        except OSError:
            self._close_channels()
            raise
        finally:
            theirs.close()
            os.close(their_quiet)
        assert self._process.stdin
        with suppress(BrokenPipeError), self._process.stdin as pipe:
            pipe.write(pickle.dumps((context, game_version)))

    def run(self, tasks: Sequence[Task], snapshots: Mapping[str, Snapshot], seconds: float) -> Iterator[list[Any]]:
        """Yield the new answers at least every POLL_SECONDS. No task is begun after `seconds`."""
        new = [snapshots[version] for version in snapshots.keys() - self._met]
        self._met.update(snapshots)
        with suppress(ConnectionError):
            self._loud.send(Batch(tasks, new, seconds))
        poll = select.poll()
        poll.register(self._loud.fd, select.POLLIN)
        while True:
            messages = self._loud.receive() if poll.poll(POLL_SECONDS * 1000) else []
            answers, done = self._sort(self._quiet.receive() + messages)
            yield answers
            if done:
                return
            if self._loud.ended:
                raise SlotDied(cause_of_death(self._process.wait()))
            # Waking for each game of a large batch would take a good share of the core.
            time.sleep(_NAP)

    def take_lines(self) -> list[tuple[int, str]]:
        """What the process has logged since the last call."""
        lines, self._lines = self._lines, []
        return lines

    def stop(self) -> None:
        """Ask the process to end its bots and go. Any thread may."""
        self._process.terminate()

    def end(self) -> None:
        if not self.ended:
            self.ended = True
            self.stop()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(STOP_SECONDS)
            self._process.kill()
            self._process.wait()
            self._close_channels()

    def _sort(self, messages: list[Any]) -> tuple[list[Any], bool]:
        answers, done = [], False
        for message in messages:
            if isinstance(message, BatchEnd):
                done = True
            elif isinstance(message, logging.LogRecord):
                self._lines.append((message.levelno, message.getMessage()))
            elif isinstance(message, ArenaError):
                raise message
            else:
                answers.append(message)
        return answers, done

    def _close_channels(self) -> None:
        self._loud.close()
        self._quiet.close()
