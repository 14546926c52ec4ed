"""Moves the bytes of one running bot or compiler, without ever blocking."""

import os
import select
from contextlib import suppress
from typing import NamedTuple

from arena.hosting.output import BotOutput

_READ_BYTES = 65536


class Pipes(NamedTuple):
    """Our ends of a process's pipes. `report` tells of a failure to set the process up, before any bot code runs.

    A report that is only a path names a folder that is gone.
    """

    stdin: int
    stdout: int
    stderr: int
    report: int


class PipeEnds:
    """The pipes of a process, with what it has yet to be sent and what it has written."""

    def __init__(self, pipes: Pipes, request: bytes) -> None:
        self.output = BotOutput()
        self.output_closed = False
        self.unsent = request
        self._stdin, self._stdout, self._stderr, self._report = pipes
        self._open = set(pipes)
        self._waiting_to_send = False
        self._poller = select.poll()
        self._poller.register(pipes.stderr, select.POLLIN)
        self._poller.register(pipes.stdout, select.POLLIN)

    def send(self, data: bytes) -> None:
        """Write what the pipe will take. `poll_pipes` writes the rest."""
        stdin, data = self._stdin, self.unsent + data
        try:
            self.unsent = data[os.write(stdin, data) :]
            if not (self.unsent or self._waiting_to_send):
                return
        except BlockingIOError:
            self.unsent = data
        except BrokenPipeError:
            self.unsent = b""
        if self.unsent:
            self._poller.register(stdin, select.POLLOUT)
        elif self._waiting_to_send:
            self._poller.unregister(stdin)
        self._waiting_to_send = bool(self.unsent)

    def close_input(self) -> None:
        if self._stdin in self._open:
            self._close(self._stdin)

    def has_answered(self) -> bool:
        """Whether there is an answer to all that was sent, or none can come."""
        return self.output_closed or (bool(self.output.answers) and not self.unsent)

    def _read(self, fd: int) -> bool:
        try:
            data = os.read(fd, _READ_BYTES)
        except BlockingIOError:
            return False
        if not data:
            self._close(fd)
            if fd == self._stdout:
                self.output_closed = True
                self.output.end_stdout()
        elif fd == self._stdout:
            self.output.add_stdout(data)
        else:
            self.output.add_stderr(data)
        return bool(data)

    def _drain(self) -> None:
        for fd in (self._stderr, self._stdout):
            for _ in range(32):  # The largest pipe holds 16 of these reads.
                if fd not in self._open or not self._read(fd):
                    break

    def _close(self, fd: int) -> None:
        with suppress(KeyError):
            self._poller.unregister(fd)
        self._open.remove(fd)
        os.close(fd)
