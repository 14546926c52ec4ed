"""A hashed copy of some files of a folder. It can be sent to another machine, and is kept in the user's cache."""

import hashlib
import json
import os
import stat
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from arena.errors import MachineError, SettingError
from arena.folders import cache_folder
from arena.text import printable, size

MAX_BYTES = 32 * 2**20
MAX_FILES = 2000

_LIST = "files.json"


class CopiedFile(NamedTuple):
    """One file, whose `name` is its path in the folder."""

    name: str
    contents: bytes
    executable: bool


@dataclass(frozen=True)
class FolderCopy:
    """Files as they were at one moment, in order of name."""

    files: tuple[CopiedFile, ...]

    @classmethod
    def read(cls, folder: Path, names: Iterable[str], max_bytes: int = MAX_BYTES) -> Self:
        """Read these files of `folder`. Raises SettingError for one that cannot be read, and past a limit."""
        files: dict[str, CopiedFile] = {}
        room = max_bytes
        for name in names:
            if name not in files:
                files[name] = read_file(folder, name, room + 1)
                room -= len(files[name].contents)
            if room < 0 or len(files) > MAX_FILES:
                limit = size(max_bytes) if room < 0 else f"{MAX_FILES:,} files"
                raise SettingError(f"the game {folder} is over its limit of {limit}, counting up to {printable(name)}")
        return cls(tuple(sorted(files.values())))

    @classmethod
    def cached(cls, version: str) -> Self | None:
        """The copy that this user's cache has of `version`, if it is whole."""
        for root in _roots():
            home = root / Path(version).name
            with suppress(OSError, ValueError, TypeError, SettingError):
                names, max_bytes = json.loads((home / _LIST).read_bytes())
                if (copy := cls.read(home / "files", names, max_bytes)).version == version:
                    return copy
        return None

    @cached_property
    def version(self) -> str:
        digest = hashlib.sha256()
        for name, contents, _ in self.files:
            digest.update(b"%b\0%d\0%b" % (os.fsencode(name), len(contents), contents))
        return digest.hexdigest()[:16]

    def write(self) -> Path:
        """The folder in the cache that holds these files. What is missing or changed there is written again."""
        problem = "no folder can be made"
        for root in _roots(make=True):
            home = root / self.version
            listed = json.dumps([[file.name for file in self.files], sum(len(file.contents) for file in self.files)])
            try:
                for file in self.files:
                    _write_file(home / "files" / file.name, file.contents, file.executable)
                _write_file(home / _LIST, listed.encode(), False)
            except OSError as error:
                problem = str(error)
            else:
                return home / "files"
        raise MachineError(f"the game cannot be copied to {cache_folder()} or the temporary folder: {problem}")

    def differences(self, other: Self) -> list[str]:
        """The names of the files that only one of the two has, or that differ."""
        return sorted({name for name, _ in {file[:2] for file in self.files} ^ {file[:2] for file in other.files}})


def read_file(folder: Path, name: str, max_bytes: int) -> CopiedFile:
    path = folder / name
    try:
        with path.open("rb") as file:
            status = os.fstat(file.fileno())
            return CopiedFile(name, file.read(min(status.st_size, max_bytes)), bool(status.st_mode & stat.S_IXUSR))
    except OSError as error:
        raise SettingError(f"the game's file {printable(str(path))} cannot be read: {error.strerror}") from None


def is_in_copy(path: object) -> bool:
    return isinstance(path, str | Path) and any(Path(path).is_relative_to(root.resolve()) for root in _roots())


def _roots(make: bool = False) -> Iterable[Path]:
    """The cache's folder for games, and then a temporary one of this user's for where that cannot be written."""
    root = (cache_folder() / "games").absolute()
    with suppress(OSError):
        if make:
            root.mkdir(parents=True, exist_ok=True, mode=0o700)
    yield root
    with suppress(OSError):
        spare = Path(tempfile.gettempdir(), f"arena.games.{os.getuid()}")
        if make:
            spare.mkdir(exist_ok=True, mode=0o700)
        status = spare.lstat()
        if (status.st_uid, status.st_mode) == (os.getuid(), stat.S_IFDIR | 0o700):
            yield spare


def _write_file(path: Path, contents: bytes, executable: bool) -> None:
    """Put the file in place in one step, since other processes may be reading it or writing the same."""
    with suppress(OSError):
        if path.read_bytes() == contents and (not executable or path.stat().st_mode & stat.S_IXUSR):
            return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".draft-{os.urandom(8).hex()}")
    try:
        draft.write_bytes(contents)
        draft.chmod(0o500 if executable else 0o400)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
