"""One running bot or compiler: resumes and freezes it, and holds it to its time and its limits."""

import os
import select
import sys
from collections.abc import Callable
from contextlib import suppress
from signal import SIGCONT, SIGKILL, SIGSTOP
from time import monotonic_ns, sleep

from arena.errors import MachineError
from arena.folders import remove_tree
from arena.hosting import procfs
from arena.hosting.clock import MS, Clock
from arena.hosting.fork_server import ForkServer
from arena.hosting.pipes import PipeEnds, Pipes
from arena.hosting.soundness import FilesLost, PassingFailure, Room
from arena.hosting.usage import UsageMonitor
from arena.referee.fault import Fault
from arena.text import size

_CHECK_EVERY = 10 * MS
_CHECK_ENGINE_EVERY = 20 * MS
"""As often as during one long move. An engine's many mappings make each check dear."""
_PAUSES = (0, 1e-6, 1e-4, 3e-4, 1e-3)
"""The seconds before each early look at whether a bot is idle. They save waiting for the clock's first sample."""


class Process(PipeEnds):
    def __init__(
        self, pid: int, pipes: Pipes, fork_server: ForkServer, clock: Clock, usage: UsageMonitor, request: bytes
    ) -> None:
        super().__init__(pipes, request)
        self.pid = pid
        self.clock = clock
        self.usage = usage
        self.exited = False
        self.woke_itself = False
        self.waited_for_input: bool | None = None
        """Whether it was blocked on a pipe when its time ran out, if that is known."""
        self.scratch_was_gone = False
        self.disk_was_full = False
        """These two are as it was found when it was ended, before its scratch files were removed."""
        self._fork_server = fork_server
        self._exit_code: int | None = None
        self._only_stdout = [(pipes.stdout, select.POLLIN)]
        self._max_output = usage.resources.output
        self._ns_since_check = self._attend_at = 0
        self._check_every = _CHECK_ENGINE_EVERY if usage.resources.is_engine else _CHECK_EVERY
        self._stat: int | None = None
        self._pidfd = procfs.open_pidfd(pid)
        if self._pidfd is not None:
            self._open.add(self._pidfd)
            self._poller.register(self._pidfd, select.POLLIN)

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

    def ask(self, request: bytes, limit: int, cap: int, on_sample: "Callable[[Process], None]") -> int | None:
        """Send a request, and `run` until it is answered. An answer that comes at once, in one write, costs least."""
        self.send(request)
        if self.unsent or self.output_closed:
            return self.run(self.has_answered, limit, cap, on_sample)
        clock, output = self.clock, self.output
        sample_at = clock.start(limit, cap)
        self._signal(SIGCONT)
        if (events := self._poller.poll(clock.span / MS)) == self._only_stdout:
            self._read(self._stdout)
        if output.answers and output.written <= self._max_output:
            self._signal(SIGSTOP)
            return self._stop_clock()
        return self._stop_clock() if self._wait(self.has_answered, sample_at, on_sample, bool(events)) else None

    def run(
        self, done: Callable[[], bool], limit: int, cap: int, on_sample: "Callable[[Process], None] | None" = None
    ) -> int | None:
        """Resume the process until `done()`. Return the nanoseconds charged, or None if its time ran out first."""
        return self._stop_clock() if self._resume_until(done, limit, cap, on_sample) else None

    def attend(self) -> None:
        """Take the output of a process that runs freely and, now and then, raise the Fault for a passed limit."""
        self.poll_pipes(0)
        if not self.exited and (now := monotonic_ns()) >= self._attend_at:
            self._attend_at = now + self._check_every
            self._check_usage()

    def await_exit(self, limit: int) -> None:
        """Resume it until it exits, for `limit` nanoseconds of its own time at most."""
        self._resume_until(lambda: self.exited, limit, 10 * limit, None)

    def run_until_idle(self, limit: int) -> bool:
        """Resume it until it has read all that it was sent and sleeps again. Return whether it did."""
        self._signal(SIGCONT)
        for pause in _PAUSES:
            if pause:
                sleep(pause)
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
        sample_at = self.clock.start(limit, cap)
        self._signal(SIGCONT)
        return self._wait(done, sample_at, on_sample, did_io=False)

    def _wait(
        self, done: Callable[[], bool], sample_at: int, on_sample: "Callable[[Process], None] | None", did_io: bool
    ) -> bool:
        """Let a resumed process run until `done()` or the end of its time, and freeze it.

        It is never frozen sooner: a signal cuts short a write that is waiting for room in the pipe.
        """
        clock, output, max_output = self.clock, self.output, self._max_output
        try:
            wait = 0.0
            while True:
                did_io |= self.poll_pipes(wait)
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
                wait = max(0, sample_at - monotonic_ns()) / MS
        finally:
            self._signal(SIGSTOP)

    def _stop_clock(self) -> int:
        used = self.clock.stop()
        self._ns_since_check += used
        if self._ns_since_check > self._check_every:
            self._check_usage()
        return used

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

    def _note_exit(self) -> None:
        """Read what it wrote before it exited, and end any child that holds its pipes open."""
        self._signal(SIGKILL)
        self._drain()
        self.output.end_stdout()
        self.exited = self.output_closed = True
        self.unsent = b""
        if self._pidfd is not None:
            self._close(self._pidfd)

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
