"""Starts a worker as a fork of an `arena` command, which has already imported nearly all that a worker needs."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Collection
from contextlib import suppress

_allowed = False


def allow_forks() -> None:
    """Let workers be forks. Only a command may do so: another program's process can hold anything."""
    global _allowed
    _allowed = True


def can_fork() -> bool:
    """Whether a fork is allowed and safe. Another thread, even a C library's, could leave a lock held in it."""
    if sys.platform == "linux" and _allowed:
        with suppress(OSError):
            # Where SIGCHLD is ignored, a child's id may be another process's by the time that it is signalled.
            return len(os.listdir("/proc/self/task")) == 1 and signal.getsignal(signal.SIGCHLD) == signal.SIG_DFL
    return False


class ForkedProcess:
    """A fork that calls `program`. Like a new process, it has no input, and no files but its output and `files`."""

    def __init__(self, program: Callable[[], object], files: Collection[int]) -> None:
        self.returncode: int | None = None
        self.pid = os.fork()
        if not self.pid:
            try:
                # An inherited object that was collected would close a number that is another file's by then.
                gc.freeze()
                _keep_only(files)
                program()
            finally:
                os._exit(1)

    def terminate(self) -> None:
        self._signal(signal.SIGTERM)

    def kill(self) -> None:
        self._signal(signal.SIGKILL)

    def wait(self) -> int:
        """Wait for its end. Return its exit status, or minus the signal that ended it."""
        if self.returncode is None:
            self.returncode = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        return self.returncode

    def _signal(self, number: int) -> None:
        if self.returncode is None:
            os.kill(self.pid, number)


def _keep_only(files: Collection[int]) -> None:
    for fd in {*map(int, os.listdir("/proc/self/fd"))} - {1, 2, *files}:
        with suppress(OSError):  # The listing's own is closed already.
            os.close(fd)
    os.set_inheritable(os.open(os.devnull, os.O_RDONLY), True)
