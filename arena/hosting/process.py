"""One running bot or compiler: moves its bytes without ever blocking, and holds it to its time and its limits."""

import os
import select
import sys
from collections.abc import Callable
from contextlib import suppress
from signal import SIGCONT, SIGKILL, SIGSTOP
from time import monotonic_ns
from typing import NamedTuple

from arena.errors import MachineError
from arena.folders import remove_tree
from arena.hosting import procfs
from arena.hosting.clock import MS, Clock
from arena.hosting.fork_server import ForkServer
from arena.hosting.output import BotOutput
from arena.hosting.soundness import FilesLost, PassingFailure, Room
from arena.hosting.usage import UsageMonitor
from arena.referee.fault import Fault
from arena.text import size

_READ_BYTES = 65536
_CHECK_EVERY = 10 * MS
_CHECK_ENGINE_EVERY = 20 * MS
"""As often as during one long move. An engine's many mappings make each check dear."""


class Pipes(NamedTuple):
    """Our ends of a process's pipes. `report` tells of a failure to set the process up, before any bot code runs.

    A report that is only a path names a folder that is gone.
    """

    stdin: int
    stdout: int
    stderr: int
    report: int


class Process:
    def __init__(
        self, pid: int, pipes: Pipes, fork_server: ForkServer, clock: Clock, usage: UsageMonitor, encode_request: bytes
    ) -> None:
        self.pid = pid
        self.clock = clock
        self.usage = usage
        self.output = BotOutput()
        self.exited = False
        self.output_closed = False
        self.woke_itself = False
        self.waited_for_input: bool | None = None
        """Whether it was blocked on a pipe when its time ran out, if that is known."""
        self.scratch_was_gone = False
        self.disk_was_full = False
        """These two are as it was found when it was ended, before its scratch files were removed."""
        self.unsent = encode_request
        self._stdin, self._stdout, self._stderr, self._report = pipes
        self._fork_server = fork_server
        self._exit_code: int | None = None
        self._open = set(pipes)
        self._ns_since_check = self._attend_at = 0
        self._check_every = _CHECK_ENGINE_EVERY if usage.resources.is_engine else _CHECK_EVERY
        self._waiting_to_send = False
        self._stat: int | None = None
        self._poller = select.poll()
        self._poller.register(pipes.stderr, select.POLLIN)
        self._poller.register(pipes.stdout, select.POLLIN)
        self._pidfd = procfs.open_pidfd(pid)
        if self._pidfd is not None:
            self._open.add(self._pidfd)
            self._poller.register(self._pidfd, select.POLLIN)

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

    def poll_pipes(self, ms: float) -> bool:
        """Wait at most `ms` for something to read or write, and do so. Return whether there was anything."""
        if not (events := self._poller.poll(ms)):
            return False
        for fd, _ in events:
            if fd == self._pidfd:
                self._note_exit()
            elif fd == self._stdin:
                self.send(b"")
            elif fd in self._open:
                self._read(fd)
        return True

    def run(
        self, done: Callable[[], bool], limit: int, cap: int, on_sample: "Callable[[Process], None] | None" = None
    ) -> int | None:
        """Resume the process until `done()`. Return the nanoseconds charged, or None if its time ran out first."""
        if not self._resume_until(done, limit, cap, on_sample):
            return None
        used = self.clock.stop()
        self._ns_since_check += used
        if self._ns_since_check > self._check_every:
            self._check_usage()
        return used

    def attend(self) -> None:
        """Take the output of a process that runs freely and, now and then, raise the Fault for a limit it has passed."""
        self.poll_pipes(0)
        if not self.exited and (now := monotonic_ns()) >= self._attend_at:
            self._attend_at = now + self._check_every
            self._check_usage()

    def await_exit(self, limit: int) -> None:
        """Resume it until it exits, for `limit` nanoseconds of its own time at most."""
        self._resume_until(lambda: self.exited, limit, 10 * limit, None)

    def has_answered(self) -> bool:
        """Whether there is an answer to all that was sent, or none can come."""
        return self.output_closed or (bool(self.output.answers) and not self.unsent)

    def run_until_idle(self, limit: int) -> bool:
        """Resume it until it has read all that it was sent and sleeps again. Return whether it did."""
        self._signal(SIGCONT)
        # On a shared core this nearly always does it, and saves waiting for the clock's first sample.
        for _ in range(3):
            os.sched_yield()
            if self._is_idle():
                self._signal(SIGSTOP)
                self.clock.skip()
                self.poll_pipes(0)
                return True
        return self.run(self._is_idle, limit, 10 * limit) is not None

    def refreeze(self, most: int) -> None:
        """Freeze it again if it has woken itself, and end it once it has used `most` nanoseconds or passed a limit."""
        if not self.exited and (ran := self.clock.ran_while_frozen()) > MS:
            self.woke_itself |= ran > most
            try:
                self.usage.check()
            except Fault:
                self.woke_itself = True
            self._signal(SIGKILL if self.woke_itself else SIGSTOP)

    def release(self) -> None:
        """End it, when nobody needs to know how it went."""
        with suppress(MachineError):
            self.end()

    def end(self) -> int:
        """End it with all that it started, and return its exit code. A failed set-up raises MachineError."""
        if self._exit_code is None:
            self._exit_code = -SIGKILL
            try:
                self.disk_was_full = Room.at(self.usage.scratch).is_used_up
            except OSError as error:
                self.scratch_was_gone = isinstance(error, FileNotFoundError)
            try:
                self._exit_code = self._fork_server.reap(self.pid)
                self._drain()
                if self._exit_code and (report := os.read(self._report, 4096)):
                    if report.startswith(b"/"):
                        raise FilesLost.at(os.fsdecode(report))
                    raise MachineError(f"a bot's process could not be set up: {report.decode(errors='replace')}")
            except PassingFailure:
                # The fork server is dead, and nobody else is left to end the bot's children.
                with suppress(OSError):
                    os.killpg(self.pid, SIGKILL)
                raise
            finally:
                self.exited = True
                while self._open:
                    os.close(self._open.pop())
                with suppress(OSError):  # What is left goes with the workspace.
                    remove_tree(self.usage.scratch)
        return self._exit_code

    def _resume_until(
        self, done: Callable[[], bool], limit: int, cap: int, on_sample: "Callable[[Process], None] | None"
    ) -> bool:
        clock, output, max_output = self.clock, self.output, self.usage.resources.output
        sample_at = clock.start(limit, cap)
        self._signal(SIGCONT)
        did_io = False
        try:
            while True:
                did_io |= self.poll_pipes(left / MS if (left := sample_at - monotonic_ns()) > 0 else 0)
                if output.written > max_output:
                    self._check_output(done())
                if done():
                    return True
                if monotonic_ns() >= sample_at:
                    late = clock.sample(did_io)
                    did_io = self.poll_pipes(0)
                    if done():
                        return True
                    self._check_usage()
                    if late:
                        self.waited_for_input = procfs.is_reading(self.pid)
                        return False
                    if on_sample:
                        on_sample(self)
                    sample_at = clock.next_sample()
        finally:
            self._signal(SIGSTOP)

    def _signal(self, number: int) -> None:
        # The fork server reaps a child only when asked, so until then no other process can have this number.
        if self._exit_code is None:
            try:  # noqa: SIM105
                os.killpg(self.pid, number)
            except (ProcessLookupError, PermissionError):
                pass

    def _is_idle(self) -> bool:
        if self.output_closed:
            return True
        if self.unsent or procfs.has_unread(self._stdin):
            return False
        if self._stat is None and self.usage.has_procfs:
            self._stat = os.open(f"/proc/{self.pid}/stat", os.O_RDONLY)
            self._open.add(self._stat)
        return self._stat is None or procfs.is_asleep(self._stat)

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

    def _note_exit(self) -> None:
        """Read what it wrote before it exited, and end any child that holds its pipes open."""
        self._signal(SIGKILL)
        self._drain()
        self.output.end_stdout()
        self.exited = self.output_closed = True
        self.unsent = b""
        if self._pidfd is not None:
            self._close(self._pidfd)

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

    def _check_output(self, answered: bool) -> None:
        """Raise the fault for too much output. What comes after an answer counts only when the bot is next asked."""
        most = self.usage.resources.output
        if not (answered and self.output.answers and self.output.written_by_answer <= most):
            raise Fault("output", f"It wrote more than limits.output, {size(most)}, in one game. Print less.")

    def _check_usage(self) -> None:
        self._ns_since_check = 0
        if self._pidfd is None and not self.exited and _has_exited(self.pid):
            self._note_exit()
        self.usage.check()


def _has_exited(pid: int) -> bool:
    if sys.platform == "linux" and not procfs.MOUNTED:
        return False
    import psutil

    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
