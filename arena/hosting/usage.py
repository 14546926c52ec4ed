"""Watches the memory, processes, threads and disk that a bot holds."""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from arena.hosting import procfs
from arena.referee.fault import Fault
from arena.referee.limits import MB
from arena.text import size

MAX_THREADS = 256
MAX_SCRATCH_FILES = 1000
SCRATCH_BYTES = 64 * MB


@dataclass(frozen=True, slots=True)
class ResourceLimits:
    """What one process and its children may hold and write."""

    memory: int
    processes: int
    output: int
    scratch: int = SCRATCH_BYTES

    @property
    def stack(self) -> int:
        """The size of the kernel's stack, which a thread also gets unless its program says otherwise."""
        return min(max(self.memory // 8 // MB, 8), 1024) * MB

    def rlimits(self) -> dict[str, int]:
        """The kernel's limits, which hold between two samples.

        RLIMIT_DATA counts what is reserved, every stack included, so it lies well above `memory`.
        RLIMIT_AS would keep Node and Java from starting.
        """
        stacks = self.memory + (MAX_THREADS + 64) * 8 * MB
        return {
            "RLIMIT_DATA": 2 * self.memory + stacks,
            "RLIMIT_STACK": self.stack,
            "RLIMIT_FSIZE": self.scratch,
            "RLIMIT_NOFILE": 256,
            "RLIMIT_CORE": 0,
        }


class UsageMonitor:
    def __init__(self, pid: int, scratch: str, resources: ResourceLimits, may_fork: bool, has_procfs: bool) -> None:
        self._pid = pid
        self.scratch = scratch
        self.resources = resources
        self._may_fork = may_fork
        self.has_procfs = has_procfs
        self.peak_memory = 0

    def check(self) -> None:
        """Raise the Fault for any limit that has been passed."""
        resources = self.resources
        pids, threads = self.measure()
        if self.peak_memory > resources.memory:
            raise Fault("memory", f"It held {size(self.peak_memory)}, and limits.memory is {size(resources.memory)}.")
        if len(pids) > resources.processes:
            raise Fault("memory", f"It ran {len(pids)} processes, and limits.processes is {resources.processes}.")
        if threads > MAX_THREADS:
            raise Fault("memory", f"It ran {threads} threads at once, and {MAX_THREADS} is the most.")
        if not self._scratch_fits(pids):
            most = f"{size(resources.scratch)} in {MAX_SCRATCH_FILES:,} readable files"
            raise Fault("output", f"It wrote too much to $TMPDIR, which holds at most {most}.")

    def measure(self) -> tuple[list[int], int]:
        """Bring `peak_memory` up to date. Return the bot's processes and its number of threads."""
        pids, memory, threads = self._from_procfs() if self.has_procfs else self._from_psutil()
        self.peak_memory = max(self.peak_memory, memory)
        return pids, threads

    def _from_procfs(self) -> tuple[list[int], int, int]:
        pids, total, peak, threads = [], 0, 0, 0
        for pid in procfs.process_tree(self._pid) if self._may_fork else [self._pid]:
            most, private, shared, count = _memory_and_threads(pid)
            # Programs' code is shared among processes, so it counts only in the peak of each one alone.
            total += private + shared
            peak = max(peak, most)
            # A child that has ended is no process, but it takes up a number as a thread does.
            threads += count
            if most:
                pids.append(pid)
        return pids, 1024 * max(total, peak), threads

    def _from_psutil(self) -> tuple[list[int], int, int]:
        import psutil

        pids, memory, threads = [], 0, 0
        with suppress(psutil.Error):
            first = psutil.Process(self._pid)
            for process in (first, *first.children(recursive=True)):
                with suppress(psutil.Error):
                    if resident := process.memory_info().rss:
                        memory += resident
                        threads += process.num_threads()
                        pids.append(process.pid)
        return pids, memory, threads

    def _scratch_fits(self, pids: list[int]) -> bool:
        sizes: dict[int, int] = {}
        try:
            for file in (*_deleted_open_files(pids), *_files_under(self.scratch)):
                sizes[file.st_ino] = file.st_blocks * 512
        except OSError:
            return False  # A folder too deep or too private to look into could hold anything.
        return len(sizes) <= MAX_SCRATCH_FILES and sum(sizes.values()) <= self.resources.scratch + MB


def _memory_and_threads(pid: int) -> list[int]:
    keys = (b"VmHWM", b"RssAnon", b"RssShmem", b"Threads")
    numbers = procfs.status(f"/proc/{pid}", *keys)
    if not numbers[0]:
        # Once the first thread has ended, only the others show the memory.
        return max((procfs.status(task, *keys) for task in procfs.tasks(pid)), default=numbers)
    return numbers


def _files_under(scratch: str) -> Iterator[os.stat_result]:
    """The files in a scratch folder, up to the limit. The bot may be running, and remove any of them meanwhile."""
    folders, left = [scratch], MAX_SCRATCH_FILES + 1
    for folder in folders:
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as entries:
            for entry in entries:
                with suppress(FileNotFoundError):
                    yield entry.stat(follow_symlinks=False)
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
                if not (left := left - 1):
                    raise OSError("too many files")


def _deleted_open_files(pids: list[int]) -> Iterator[os.stat_result]:
    """The files that were removed but are still open, and so still take up the disk."""
    for pid in pids:
        with suppress(OSError):
            for fd in os.listdir(f"/proc/{pid}/fd"):
                with suppress(OSError):
                    file = os.stat(f"/proc/{pid}/fd/{fd}")
                    if stat.S_ISREG(file.st_mode) and not file.st_nlink:
                        yield file
