"""Checks that the machine was sound, before a bot is blamed: its files, its runtime and the free space.

A bot cannot fail a check on purpose. It may not change its own files, and the space is judged once its scratch folder
is gone.
"""

import errno
import json
import os
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Self

from arena.entries.snapshot import Snapshot
from arena.errors import MachineError
from arena.folders import publish, remove_tree
from arena.hosting.scratch import MAX_SCRATCH_FILES, scratch_files
from arena.hosting.usage import SCRATCH_BYTES
from arena.referee.limits import MB
from arena.text import size

CONTENTS = ".arena-contents"
"""The file that lists what a build or a snapshot holds."""
_SAFE = "No bot is blamed, and the stored games are safe."
_CURE = "Make room, lower `workers`, or choose another folder with TMPDIR"


class PassingFailure(MachineError):
    """A failure of the machine that may be over, so that what it spoiled is worth another try."""


class FilesLost(MachineError):
    """Files of the workspace are gone. A new workspace has them again."""

    @classmethod
    def at(cls, path: object) -> "FilesLost":
        return cls(
            f"{path} was deleted during the run, perhaps by a cleaner of temporary files. {_SAFE} "
            "Run the same command again. TMPDIR chooses another folder."
        )


def write_contents(folder: Path, to: Path) -> None:
    """List the files under `folder`, with their sizes, in the folder `to`."""
    paths = (os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names)
    names = [os.path.relpath(path, folder) for path in paths if "/__pycache__/" not in path]
    (to / CONTENTS).write_text(json.dumps({name: _size_of(folder / name) for name in names}))


def first_missing(folder: Path, listed_in: Path) -> Path | None:
    """A file that `write_contents` found under `folder` and that is gone, or the list itself if that is."""
    if (sizes := _read_contents(listed_in)) is None:
        return listed_in / CONTENTS
    return next((folder / name for name in (".", *sizes) if not os.path.lexists(f"{folder}/{name}")), None)


def is_whole(build: Path) -> bool:
    """Whether a build has every file that it lists, each at its size."""
    sizes = _read_contents(build)
    return sizes is not None and all(_size_of(build / name) == length for name, length in sizes.items())


def _read_contents(folder: Path) -> dict[str, int | None] | None:
    try:
        sizes = json.loads((folder / CONTENTS).read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return None
    return sizes if isinstance(sizes, dict) else None


def _size_of(path: Path) -> int | None:
    return path.stat().st_size if os.path.exists(path) else None


def list_files(snapshot: Snapshot) -> None:
    """Note which files a snapshot has, unless that is done. The folder of the list outlasts a loss of the list."""
    if not _listing(snapshot).exists():
        draft = Path(tempfile.mkdtemp(dir=snapshot.home))
        try:
            write_contents(snapshot.files, draft)
            publish(draft, _listing(snapshot))
        finally:
            remove_tree(draft)


def check_workspace(root: Path) -> None:
    """Raise FilesLost unless what Arena gives every bot is there."""
    if lost := first_missing(root / "lib", root / "lib") or (not (root / "scratch").exists() and root / "scratch"):
        raise FilesLost.at(lost)


def check_files(snapshot: Snapshot, built: bool = True) -> None:
    """Raise FilesLost unless the snapshot, its build and what Arena gives every bot are all there."""
    check_workspace(snapshot.home.parents[1])
    main = snapshot.files / snapshot.main
    lost = (
        (not main.exists() and main)
        or first_missing(snapshot.files, _listing(snapshot))
        or (built and needs_build(snapshot) and first_missing(snapshot.built, snapshot.built))
    )
    if lost:
        raise FilesLost.at(lost)


def needs_build(snapshot: Snapshot) -> bool:
    return bool(snapshot.language and (snapshot.language.build or snapshot.language.is_forked))


def check_installed(paths: Iterable[str]) -> None:
    """Raise MachineError if an interpreter or a granted path is gone."""
    for path in paths:
        if not os.path.exists(path):
            raise MachineError(f"{path}, which a bot needs, was removed during the run. {_SAFE} Put it back.")


class Room(NamedTuple):
    """What is free on a disk, and its `total` bytes."""

    free: int
    inodes: int
    total: int

    @classmethod
    def at(cls, folder: Path | str) -> Self:
        disk = os.statvfs(folder)
        # A file system that makes inodes as it needs them counts none.
        inodes = disk.f_favail if disk.f_files else sys.maxsize
        return cls(disk.f_bavail * disk.f_frsize, inodes, disk.f_blocks * disk.f_frsize)

    @property
    def is_used_up(self) -> bool:
        """Whether a small write may fail."""
        return self.free < MB or self.inodes < 2


def try_writing(folder: Path, length: int) -> None:
    """Take `length` bytes in `folder` for a moment, or raise OSError. Only this shows a quota."""
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        file.write(bytes(4096))
        if length and hasattr(os, "posix_fallocate"):
            try:
                os.posix_fallocate(file.fileno(), 0, length)
            except OSError as error:
                if error.errno in (errno.ENOSPC, errno.EDQUOT):
                    raise


def check_space(root: Path, ran_out: bool = True) -> None:
    """Raise PassingFailure unless a bot has room for its scratch files. On a tiny disk, a quarter of it will do.

    Unless there is a sign that it `ran_out`, what the run's other bots hold counts as free. Otherwise they could turn
    every crash into a failure of the machine.
    """
    free, inodes, total = Room.at(root)
    needed = min(SCRATCH_BYTES, total // 4)
    held = []
    if not ran_out and (free < needed or inodes < MAX_SCRATCH_FILES):
        held = scratch_files(root / "scratch")
        # Files may have been removed before they were counted.
        after = Room.at(root)
        free, inodes = max(free, after.free), max(inodes, after.inodes)
    if free + sum(held) < needed:
        raise _full(root, f"{size(free)} is free, and a bot may write {size(SCRATCH_BYTES)}")
    if inodes + len(held) < MAX_SCRATCH_FILES:
        raise _full(root, f"{inodes} inodes are free, and a bot may write {MAX_SCRATCH_FILES:,} files")
    try:
        try_writing(root, min(needed, free // 2) if ran_out else 0)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise _full(root, f"a trial write failed ({error.strerror})") from None


def space_warning(root: Path, bots: int = 1) -> str | None:
    """What to tell the organiser if `bots` that play at once might not all have room."""
    free, inodes, _ = Room.at(root)
    if free < bots * SCRATCH_BYTES:
        lack = f"{size(free)} free, and the bots in play may write {size(bots * SCRATCH_BYTES)}"
    elif inodes < bots * MAX_SCRATCH_FILES:
        lack = f"{inodes:,} free inodes, and the bots in play may write {bots * MAX_SCRATCH_FILES:,} files"
    else:
        return None
    return f"{root.parent} has only {lack} there. {_CURE}."


def _full(root: Path, evidence: str) -> PassingFailure:
    return PassingFailure(f"the disk that holds {root.parent} is full: {evidence}. {_SAFE} {_CURE}, and run again.")


class FileWatch:
    """A check of a snapshot's files that is quick enough for every game.

    A bot that has lost a file of data may play on, only worse. One of a single file can only crash.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        walk = list(os.walk(snapshot.files))
        several = sum(len(names) for _, _, names in walk) > 1
        self._folders = [folder for folder, _, _ in walk] if several else []
        self._changed_at: list[int] = []

    def check(self) -> None:
        try:
            changed_at = [os.stat(folder).st_mtime_ns for folder in self._folders]
        except OSError:
            return check_files(self._snapshot)
        if changed_at != self._changed_at:
            check_files(self._snapshot)
            self._changed_at = changed_at
        return None


def _listing(snapshot: Snapshot) -> Path:
    return snapshot.home / "listing"
