"""Watches the memory, processes, threads and disk that a bot holds."""

import sys
import time
from contextlib import suppress
from dataclasses import dataclass

from arena.hosting import procfs
from arena.hosting.scratch import MAX_SCRATCH_FILES, ScratchMeter
from arena.referee.fault import Fault
from arena.referee.limits import MB
from arena.text import size

MAX_THREADS = 256
SCRATCH_BYTES = 64 * MB
_SHARING_SECONDS = 0.2
_USUAL_STACK = 8 * MB
_MOVES_OF_A_GAME = 1000


@dataclass(frozen=True, slots=True)
class ResourceLimits:
    """What one process and its children may hold and write."""

    memory: int
    processes: int
    output: int
    scratch: int = SCRATCH_BYTES
    cores: int = 1
    is_engine: bool = False
    """Some engines start a thread for each move and never free its stack, which costs only addresses."""

    @property
    def stack(self) -> int:
        """The size of the kernel's stack, which a thread also gets unless its program says otherwise."""
        return _USUAL_STACK if self.is_engine else min(max(self.memory // 8 // MB, 8), 1024) * MB

    @property
    def reserved(self) -> int:
        """What it may reserve without using it."""
        return 3 * self.memory + (MAX_THREADS + 64) * _USUAL_STACK

    def rlimits(self) -> dict[str, int]:
        """The kernel's limits, which hold between two samples.

        RLIMIT_DATA counts what is reserved, every stack included, so it lies well above `memory`.
        RLIMIT_AS would keep Node and Java from starting.
        """
        return {
            "RLIMIT_DATA": self.reserved + self.is_engine * _MOVES_OF_A_GAME * _USUAL_STACK,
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
        self._first_game_peak = 0
        self._disk = ScratchMeter(scratch, resources.scratch, may_fork)
        self._measure_disk_at = 0.0
        self._sharing_read = (0, 0.0)
        """The kilobytes that the processes had in all when their sharing was last read, and when that was."""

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

    def has_leaked(self) -> bool:
        """After a game, whether an engine has grown so much that it might pass a limit in the next."""
        if not self.resources.is_engine:
            return False
        pids, _ = self.measure()
        self._first_game_peak = self._first_game_peak or self.peak_memory
        if 2 * self.peak_memory > self._first_game_peak + self.resources.memory:
            return True
        reserved = (1024 * procfs.status(f"/proc/{pid}", b"VmData")[0] for pid in pids)
        return self.has_procfs and any(amount > self.resources.reserved for amount in reserved)

    def _from_procfs(self) -> tuple[list[int], int, int]:
        held: dict[int, int] = {}
        peak = threads = 0
        for pid in procfs.process_tree(self._pid) if self._may_fork else [self._pid]:
            most, private, shared, count = _memory_and_threads(pid)
            peak = max(peak, most)
            # A child that has ended is no process, but it takes up a number as a thread does.
            threads += count
            if most:
                # Programs' code is shared among processes, so it counts only in the peak of each one alone.
                held[pid] = private + shared
        if len(held) > 1 and 1024 * sum(held.values()) > max(self.peak_memory, 1024 * peak):
            peak = max(peak, self._without_sharing(held))
        return list(held), 1024 * peak, threads

    def _without_sharing(self, held: dict[int, int]) -> int:
        """The kilobytes that several processes hold, with shared pages counted once; 0 if it is too soon to look.

        The kernel walks every page for this, so it is read only now and then unless the processes grow.
        """
        total, (total_then, then) = sum(held.values()), self._sharing_read
        if total < total_then + 1024 and time.monotonic() < then + _SHARING_SECONDS:
            return 0
        self._sharing_read = total, time.monotonic()
        found = _proportional_memory(held)
        # A child that ends during a reading leaves its share to those that are read after it.
        return min(found, _proportional_memory(held)) if 1024 * found > self.resources.memory else found

    def _from_psutil(self) -> tuple[list[int], int, int]:
        """Shared pages are not known here, so beside the largest process only what others have alone is counted."""
        if sys.platform == "linux" and not procfs.MOUNTED:
            return [], 0, 0
        import psutil

        resident: dict[psutil.Process, int] = {}
        threads = 0
        with suppress(psutil.Error):
            first = psutil.Process(self._pid)
            for process in (first, *first.children(recursive=True)):
                with suppress(psutil.Error):
                    if rss := process.memory_info().rss:
                        resident[process] = rss
                        threads += process.num_threads()
        memory = max(resident.values(), default=0)
        if sum(resident.values()) > self.resources.memory:
            for process in sorted(resident, key=resident.__getitem__)[:-1]:
                with suppress(psutil.Error):
                    memory += process.memory_full_info().uss
        return [process.pid for process in resident], memory, threads

    def _scratch_fits(self, pids: list[int]) -> bool:
        if time.monotonic() < self._measure_disk_at:
            return True
        began = time.thread_time()
        try:
            sizes = self._disk.measure(pids)
        except OSError:
            return False  # A folder too deep or too private to look into could hold anything.
        # A bot with many files or mappings must not keep the referee, and so the core, busy with counting them.
        self._measure_disk_at = time.monotonic() + 4 * (time.thread_time() - began)
        return len(sizes) <= MAX_SCRATCH_FILES and sum(sizes) <= self.resources.scratch + MB


def _proportional_memory(held: dict[int, int]) -> int:
    """The sum of the processes' shares. One whose share is not told counts in full, unless it has ended."""
    shares = {pid: procfs.proportional_memory(pid) for pid in held}
    return sum(sum(_memory_and_threads(pid)[1:3]) if share is None else share for pid, share in shares.items())


def _memory_and_threads(pid: int) -> list[int]:
    keys = (b"VmHWM", b"RssAnon", b"RssShmem", b"Threads")
    numbers = procfs.status(f"/proc/{pid}", *keys)
    if not numbers[0]:
        # Once the first thread has ended, only the others show the memory.
        return max((procfs.status(task, *keys) for task in procfs.tasks(pid)), default=numbers)
    return numbers
