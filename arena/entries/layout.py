"""Finds the files that make up a bot, in a file, a folder or a zip, and the one to run."""

import os
import stat
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from arena.entries.entry import CannotPlay
from arena.entries.languages import LANGUAGES
from arena.text import quoted, size

MAX_BYTES = 256 * 2**20
MAX_FILES = 10_000
MAX_DEPTH = 32

_EXECUTABLE_STARTS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_KINDS = ", ".join(LANGUAGES)


@dataclass(frozen=True)
class BotFile:
    name: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]


def is_ignored(name: str) -> bool:
    """Whether a file or folder is something that a system or an editor left behind."""
    return name.startswith(".") or name in ("__MACOSX", "__pycache__")


def is_bot(path: Path) -> bool:
    """Whether `path` is meant as a bot. One that is too large or damaged is: it gets excluded, with the reason."""
    try:
        with files_of(path) as files:
            find_main(path, files)
    except _NoBot:
        return False
    except CannotPlay:
        pass
    return True


@contextmanager
def files_of(path: Path) -> Iterator[list[BotFile]]:
    """A bot's files, in order of name. Hidden files, and links that lead out of its folder, are left out."""
    try:
        if path.is_dir():
            yield within_limits(_walk(path.resolve(), path.resolve(), PurePosixPath()))
        elif not path.is_file():
            raise _NoBot("is not a file or a folder")
        elif path.suffix.lower() == ".zip":
            within_limits([disk_file(path, path.name)])
            with _open_zip(path) as archive:
                yield within_limits(zip_members(archive))
        else:
            yield within_limits([disk_file(path, path.name)])
    except PermissionError as error:
        raise CannotPlay("cannot be read", str(error)) from error


def find_main(path: Path, files: list[BotFile]) -> tuple[list[BotFile], str]:
    """The files without any folder that merely wraps them all, and the name of the one to run."""
    if path.is_file() and path.suffix.lower() != ".zip":
        with files[0].open() as file:
            if path.suffix.lower() in LANGUAGES or file.read(4).startswith(_EXECUTABLE_STARTS):
                return files, path.name
        raise _NoBot(f"is not an executable, a zip or a source file ({_KINDS})")
    while len({file.name.parts[0] for file in files}) == 1 and len(files[0].name.parts) > 1:
        files = [replace(file, name=PurePosixPath(*file.name.parts[1:])) for file in files]
    sources = [file.name for file in files if file.name.suffix.lower() in LANGUAGES]
    named_main = [name for name in sources if name.stem.lower() == "main"]
    on_top = [name for name in sources if len(name.parts) == 1]
    for choice in ([name for name in named_main if name in on_top], on_top, named_main, sources):
        if len(choice) == 1:
            return files, str(choice[0])
    if sources:
        raise _NoBot("has several source files, and no single one named main")
    raise _NoBot(f"has no source file ({_KINDS})")


def disk_file(path: Path, name: str | PurePosixPath) -> BotFile:
    return BotFile(PurePosixPath(name), path.stat().st_size, lambda: path.open("rb"))


def within_limits(files: Iterable[BotFile]) -> list[BotFile]:
    found, total = [], 0
    for file in files:
        found.append(file)
        total += file.size
        if total > MAX_BYTES:
            raise CannotPlay(f"is larger than {size(MAX_BYTES)}")
        if len(found) > MAX_FILES:
            raise CannotPlay(f"has more than {MAX_FILES:,} files")
        if len(file.name.parts) > MAX_DEPTH:
            raise CannotPlay(f"has folders more than {MAX_DEPTH} deep")
    return sorted(found, key=lambda file: file.name)


class _NoBot(CannotPlay):
    pass


def _walk(top: Path, folder: Path, name: PurePosixPath, linked: bool = False) -> Iterator[BotFile]:
    if len(name.parts) > MAX_DEPTH:
        raise CannotPlay(f"has folders more than {MAX_DEPTH} deep")
    for child in folder.iterdir():
        is_link = child.is_symlink()
        real = Path(os.path.realpath(child)) if is_link else child
        if is_ignored(child.name) or not real.is_relative_to(top):
            continue
        if real.is_file():
            yield disk_file(real, name / child.name)
        elif not real.is_dir() or (real / "results.db").exists():
            continue  # A tournament's results may lie inside the folder of a command bot.
        elif not is_link or not (linked or folder.is_relative_to(real)):  # Chains of links could multiply for ever.
            yield from _walk(top, real, name / child.name, linked or is_link)


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise CannotPlay("is a damaged zip", str(error)) from error


def zip_members(archive: zipfile.ZipFile) -> Iterator[BotFile]:
    for member in archive.infolist():
        text = member.filename.replace("\\", "/")
        name = PurePosixPath(text)
        if name.is_absolute() or ".." in name.parts:
            raise CannotPlay("is a zip with a path that leads out of its folder", quoted(text))
        is_link = stat.S_ISLNK(member.external_attr >> 16)
        if name.parts and not (is_link or text.endswith("/") or any(map(is_ignored, name.parts))):
            yield BotFile(name, member.file_size, partial(archive.open, member))
