"""Reads what Linux tells of a bot's processes and threads. Any of them may be gone by the time it is read."""

import ctypes
import fcntl
import os
import sys
import termios
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

MOUNTED = os.path.exists("/proc/self")
_TICK_NS = 10**9 // os.sysconf("SC_CLK_TCK")
_PIDFD_OPEN = 434

_syscall = ctypes.CDLL(None).syscall


class Stat(NamedTuple):
    busy: bool
    """Running, waiting for a core or waiting for a disk."""
    reaped_ns: int
    """The CPU time of its finished children, in coarse steps."""
    reaped_faults: int
    """Their page faults: this grows whenever a child ends, however brief it was."""


def available() -> bool:
    """Whether the kernel keeps the scheduler's statistics and lists each task's children."""
    return (
        sys.platform == "linux" and any(schedstat("/proc/thread-self")) and os.path.exists("/proc/thread-self/children")
    )


def open_pidfd(pid: int) -> int | None:
    """A file that becomes readable when the process exits, if the kernel has those. Conda's `os` lacks the call."""
    fd: int = _syscall(_PIDFD_OPEN, pid, 0) if sys.platform == "linux" else -1
    return None if fd < 0 else fd


def cpu_clock(pid: int) -> int:
    """The clock that counts the CPU time of all threads of a process, as `clock_getcpuclockid` makes it."""
    return (~pid << 3) | 2


def cpu_ns(pid: int) -> int:
    try:
        return time.clock_gettime_ns(cpu_clock(pid))
    except OSError:
        return 0


def tasks(pid: int) -> list[str]:
    """The folder of each thread of a process."""
    try:
        return [f"/proc/{pid}/task/{name}" for name in os.listdir(f"/proc/{pid}/task")]
    except OSError:
        return []


def process_tree(pid: int) -> list[int]:
    """A process and all that descend from it, parents first."""
    found = [pid]
    for parent in found:
        for task in tasks(parent):
            found += map(int, read(f"{task}/children").split())
    return found


def schedstat(task: str) -> tuple[int, int]:
    """The nanoseconds that a thread has run, and has waited for a core. A wait shows only once it is over."""
    return parse_schedstat(read(f"{task}/schedstat"))


def parse_schedstat(text: bytes) -> tuple[int, int]:
    ran, waited, *_ = text.split() or (b"0", b"0")
    return int(ran), int(waited)


@contextmanager
def own_schedstat() -> Iterator[Callable[[], bytes]]:
    """A reader of this thread's schedule that is quick enough to call for every move."""
    with open("/proc/thread-self/schedstat", "rb", buffering=0) as file:
        yield partial(os.pread, file.fileno(), 64, 0)


def stat(task: str) -> Stat:
    # The name before the last bracket is the bot's to choose.
    fields = read(f"{task}/stat").rpartition(b")")[2].split()
    if not fields:
        return Stat(False, 0, 0)
    return Stat(fields[0] in b"RD", (int(fields[13]) + int(fields[14])) * _TICK_NS, int(fields[8]))


def is_asleep(stat_fd: int) -> bool:
    return os.pread(stat_fd, 64, 0).rpartition(b")")[2].startswith(b" S")


def maps(pid: int) -> bytes:
    """What a process has mapped. Once its first thread has ended, only the others show it."""
    for task in tasks(pid):
        with open(f"{task}/maps", "rb", buffering=0) as file:
            if text := file.readall():
                return text
    return b""


def proportional_memory(pid: int) -> int | None:
    """A process's kilobytes of data, with each page divided among all who share it, or None if that is not told."""
    for task in tasks(pid):
        try:
            text = read(f"{task}/smaps_rollup")
        except OSError:
            return None
        if text:
            keys = (b"Pss_Anon", b"Pss_Shmem") if b"Pss_Anon" in text else (b"Pss",)
            return sum(_numbers(text, keys))
    return None


def is_reading(pid: int) -> bool | None:
    """Whether a bot is blocked reading a pipe and none of it sleeps, or None if the kernel does not tell."""
    try:
        waits = b" ".join(read(f"{task}/wchan") for one in process_tree(pid) for task in tasks(one))
    except OSError:
        return None
    return b"pipe_read" in waits and b"nanosleep" not in waits if waits.strip(b"0 ") else None


def has_unread(pipe: int) -> bool:
    """Whether a pipe holds anything."""
    return any(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4)))


def status(task: str, *keys: bytes) -> list[int]:
    """Numbers from a `status` file; 0 for one that it lacks."""
    return _numbers(read(f"{task}/status"), keys)


def _numbers(text: bytes, keys: tuple[bytes, ...]) -> list[int]:
    found = (text.partition(b"\n" + key + b":")[2][:32].split() for key in keys)
    return [int(words[0]) if words else 0 for words in found]


def read(path: str) -> bytes:
    try:
        fd = os.open(path, os.O_RDONLY)
    except (FileNotFoundError, ProcessLookupError):
        return b""
    try:
        return os.read(fd, 65536)
    except ProcessLookupError:
        return b""
    finally:
        os.close(fd)
