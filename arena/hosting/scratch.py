"""Measures what a bot holds on the disk: the files in its scratch folder, and the removed ones that it still uses."""

import os
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from arena.hosting import procfs

MAX_SCRATCH_FILES = 1000
_READ_MAPPINGS_EVERY = 10_000_000
"""Nanoseconds of the bot's CPU time."""
_EMPTY_CPU, _EMPTY_WALL = 40_000_000, 100_000_000
"""For how many nanoseconds a bot that held no file is not searched for removed ones, by its CPU and by the wall.

The search is dear for a runtime with many open files and mappings, and so short a time cannot fill much.
"""
_DELETED = b" (deleted)"


class ScratchMeter:
    """The meter of one scratch folder, which may hold `limit` bytes."""

    def __init__(self, folder: str, limit: int, may_fork: bool) -> None:
        self._folder = folder
        self._limit = limit
        self._may_fork = may_fork
        self._seen: dict[int, int] = {}
        """By inode, the size of each file at the last measurement."""
        self._mapped: dict[int, int] = {}
        self._cpu_when_mapped = self._cpu_when_searched = 0
        self._searched_at = time.monotonic_ns()

    def measure(self, pids: list[int]) -> list[int]:
        """The size of each file. It raises OSError for a folder that is too full, deep or private to look into."""
        sizes = _sizes(_files_under(self._folder))
        if pids and procfs.MOUNTED:
            cpu, now = procfs.cpu_ns(pids[0]), time.monotonic_ns()
            may_hold_much = self._may_fork or bool(self._seen)
            is_due = cpu > self._cpu_when_searched + _EMPTY_CPU or now > self._searched_at + _EMPTY_WALL
            if sizes or may_hold_much or is_due:
                self._cpu_when_searched, self._searched_at = cpu, now
                sizes |= _sizes(_deleted_open_files(pids))
                # Mappings are slow to read, and a lone process cannot have written much without using the CPU.
                if may_hold_much or cpu > self._cpu_when_mapped + _READ_MAPPINGS_EVERY:
                    self._mapped, self._cpu_when_mapped = self._measure_mapped(pids), cpu
        self._seen = self._mapped | sizes
        return list(self._seen.values())

    def _measure_mapped(self, pids: list[int]) -> dict[int, int]:
        sizes = {}
        for inode, link in _deleted_mapped_files(pids, self._folder):
            try:
                sizes[inode] = os.stat(link).st_blocks * 512
            except PermissionError:
                # Only root is told the size of such a file.
                sizes[inode] = max(self._seen.get(inode, 0), self._limit // 4)
            except OSError:
                continue
        return sizes


def scratch_files(parent: Path) -> list[int]:
    """The size of each file that can be seen in the scratch folders under `parent`."""
    sizes = {}
    for scratch in list(parent.glob("*")):
        with suppress(OSError):
            for file in _files_under(str(scratch)):
                sizes[file.st_ino] = file.st_blocks * 512
    return list(sizes.values())


def _sizes(files: Iterable[os.stat_result]) -> dict[int, int]:
    return {file.st_ino: file.st_blocks * 512 for file in files}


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


def _deleted_mapped_files(pids: list[int], scratch: str) -> Iterator[tuple[int, str]]:
    """The inode and a link of each removed scratch file that is mapped. One page keeps all of it on the disk."""
    inside = os.fsencode(f"{os.path.basename(scratch)}/")
    for pid in pids:
        with suppress(OSError):
            maps = procfs.maps(pid)
            for line in maps.splitlines() if inside in maps else ():
                if inside in line and line.endswith(_DELETED):
                    addresses, _, _, _, inode, _ = line.split(maxsplit=5)
                    start, end = (int(address, 16) for address in addresses.split(b"-"))
                    yield int(inode), f"/proc/{pid}/map_files/{start:x}-{end:x}"
