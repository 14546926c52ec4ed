"""Lists the files of a bot's folder, and holds a bot's files to their limits."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from arena.entries.entry import OverLimit
from arena.text import size

MAX_DEPTH = 32
MAX_SEARCH_DEPTH = 2 * MAX_DEPTH


class FileLimits(NamedTuple):
    """How many bytes and files are allowed."""

    bytes: int
    files: int

    def check(self, bytes: int, files: int) -> None:
        if bytes > self.bytes:
            raise OverLimit(f"is larger than {size(self.bytes)}")
        if files > self.files:
            raise OverLimit(f"has more than {self.files:,} files")


SNAPSHOT_LIMITS = FileLimits(256 * 2**20, 10_000)
SEARCH_LIMITS = FileLimits(2 * 2**30, 200_000)
"""For all that is listed or unpacked in search of a bot's own files."""


@dataclass(frozen=True, slots=True)
class BotFile:
    """One file of a bot, on disk or in an archive."""

    name: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]
    hashed_name: PurePosixPath
    """Its name in the bot's version. For a zip's file that is the name as the zip spells it."""


class FileList(NamedTuple):
    """The files of a folder or an archive, and the links that were left out because they lead elsewhere."""

    files: list[BotFile]
    links: list[PurePosixPath]
    wrappers: tuple[str, ...] = ()
    """The folders that were dropped from the front of the names."""
    has_leftovers_removed: bool = False

    def unwrapped(self) -> "FileList":
        """The same without the folders that only wrap all the files."""
        shared = _shared_start([file.name.parts[:-1] for file in self.files])
        if not shared:
            return self
        files = [
            replace(file, name=_inner(file.name, len(shared)), hashed_name=_inner(file.hashed_name, len(shared)))
            for file in self.files
        ]
        links = [_inner(link, len(_shared_start([link.parts[:-1], shared]))) for link in self.links]
        return self._replace(files=files, links=links, wrappers=(*self.wrappers, *shared))


def is_ignored(name: str) -> bool:
    """Whether a file or folder is hidden, or something that a system left behind."""
    return name.startswith(".") or name in ("__MACOSX", "__pycache__")


def disk_file(path: Path, name: str | PurePosixPath) -> BotFile:
    return BotFile(PurePosixPath(name), path.stat().st_size, lambda: path.open("rb"), PurePosixPath(name))


def list_folder(folder: Path, without: Collection[Path] = (), max_files: int = SEARCH_LIMITS.files) -> FileList:
    """All the files in `folder` but the hidden ones, and those at or under a path of `without`."""
    top, found = folder.resolve(), FileList([], [])

    def walk(folder: Path, name: PurePosixPath, linked: bool) -> Iterator[BotFile]:
        for child in folder.iterdir():
            is_link = child.is_symlink()
            real = Path(os.path.realpath(child)) if is_link else child
            if is_ignored(child.name) or real in without:
                continue
            if is_link and not real.is_relative_to(top):
                found.links.append(name / child.name)
            elif real.is_file():
                yield disk_file(real, name / child.name)
            elif not real.is_dir() or (real / "results.db").exists():
                continue  # A tournament's results may lie inside the folder of a command bot.
            elif len(name.parts) > MAX_SEARCH_DEPTH:
                raise too_deep()
            elif not is_link or not (linked or folder.is_relative_to(real)):  # Chains of links could multiply for ever.
                yield from walk(real, name / child.name, linked or is_link)

    for file in walk(top, PurePosixPath(), False):
        found.files.append(file)
        FileLimits(0, max_files).check(0, len(found.files))
    return found


def check_limits(files: Iterable[BotFile], limits: FileLimits = SNAPSHOT_LIMITS) -> None:
    """Raise OverLimit unless a snapshot can hold `files`."""
    total = 0
    for count, file in enumerate(files, 1):
        total += file.size
        limits.check(total, count)
        if len(file.name.parts) > MAX_DEPTH:
            raise too_deep()


def too_deep() -> OverLimit:
    return OverLimit(f"has folders more than {MAX_DEPTH} deep")


def _shared_start(paths: list[tuple[str, ...]]) -> tuple[str, ...]:
    return tuple(level[0] for level in takewhile(lambda level: len(set(level)) == 1, zip(*paths, strict=False)))


def _inner(name: PurePosixPath, dropped: int) -> PurePosixPath:
    return PurePosixPath(*name.parts[dropped:])
