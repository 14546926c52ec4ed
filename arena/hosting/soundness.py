"""Checks that the machine was sound, before a bot is blamed: its files, its runtime and the free space.

A bot cannot fail a check on purpose. It may not change its own files, and the space is judged once its scratch folder
is gone.
"""

import os
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from arena.entries.snapshot import Snapshot
from arena.errors import MachineError
from arena.folders import publish, remove_tree
from arena.hosting.usage import SCRATCH_BYTES
from arena.text import size

CONTENTS = ".arena-contents"
"""The file that lists what a build or a snapshot holds."""
_SAFE = "No bot is blamed, and the stored games are safe."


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
    """List the files under `folder` in the folder `to`."""
    paths = (os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names)
    names = [os.path.relpath(path, folder) for path in paths if "/__pycache__/" not in path]
    (to / CONTENTS).write_bytes(b"\0".join(map(os.fsencode, [".", *names])))


def first_missing(folder: Path, listed_in: Path) -> Path | None:
    """A file that `write_contents` found under `folder` and that is gone, or the list itself if that is."""
    try:
        names = os.fsdecode((listed_in / CONTENTS).read_bytes()).split("\0")
    except (FileNotFoundError, NotADirectoryError):
        return listed_in / CONTENTS
    return next((folder / name for name in names if not os.path.lexists(f"{folder}/{name}")), None)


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


def check_space(root: Path) -> None:
    """Raise PassingFailure unless a bot has room for its scratch files. On a tiny disk, a quarter of it will do."""
    total, _, free = shutil.disk_usage(root)
    if free < min(SCRATCH_BYTES, total // 4):
        raise PassingFailure(
            f"the disk that holds {root.parent} is full: {size(free)} is free, and a bot may write "
            f"{size(SCRATCH_BYTES)}. {_SAFE} Make room, or choose another folder with TMPDIR, and run again."
        )


def space_warning(root: Path) -> str | None:
    if (free := shutil.disk_usage(root).free) >= SCRATCH_BYTES:
        return None
    return (
        f"{root.parent} has only {size(free)} free, and each bot may write {size(SCRATCH_BYTES)} there. "
        "Make room, or choose another folder with TMPDIR."
    )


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
