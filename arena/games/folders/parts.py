"""Decides which files of a folder are the game: `game.py`, what its code imports, and what that code names.

People keep bots, notes and results beside a game. Taking only what is named leaves all of those out.
"""

import os
import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from arena.errors import SettingError
from arena.games.folders.copy import MAX_BYTES, FolderCopy, read_file
from arena.games.folders.mentions import find_mentions
from arena.games.folders.names import (
    BOTS_FOLDER,
    GAME_FILE,
    STARTERS_FOLDER,
    is_clutter,
    is_generated,
    is_readme,
    is_test,
)
from arena.text import printable

MAX_DEPTH = 32

_NEVER_NAMED = (BOTS_FOLDER, STARTERS_FOLDER, "entries", "reports", "tournaments", "test", "tests")
"""The folders that a string does not name by accident, though a game may well have it as a word."""
_GAME_KEY, _BOTS_KEY = (re.compile(rb'(?:^|[{,]\s*)"?%b"?\s*:' % key, re.M) for key in (b"game", b"bots"))
_MAX_TOURNAMENT_BYTES = 2**20


def read_game_folder(folder: Path) -> FolderCopy:
    """The game in `folder` as it is now. Nothing is run or written."""
    if not os.path.isfile(folder / GAME_FILE):
        what = f"the folder {folder} has no {GAME_FILE}" if os.path.isdir(folder) else f"there is no folder {folder}"
        raise SettingError(f"{what}, so it is no game")
    return FolderCopy.read(folder, _Search(folder).game_files())


def named_neighbours(folder: Path, paths: Iterable[str]) -> list[str]:
    """The names in `folder` that these strings of some code name or lead into."""
    search = _Search(folder)
    return sorted({found.relative_to(folder).parts[0] for path in paths for found in search.named(path)})


class _Search:
    """One search of a folder for the files of its game."""

    def __init__(self, folder: Path) -> None:
        self._top = folder
        self._names = cache(self._list)

    def game_files(self) -> Iterator[str]:
        waiting, seen = [self._top / GAME_FILE], set[Path]()
        while waiting:
            if (path := waiting.pop()) in seen:
                continue
            seen.add(path)
            name = str(path.relative_to(self._top))
            if os.path.isdir(path):
                waiting += self._contents(path)
            elif os.path.isfile(path):
                yield name
                if path.suffix == ".py":
                    mentions = find_mentions(read_file(self._top, name, MAX_BYTES).contents)
                    waiting += [found for module in sorted(mentions.modules) for found in self._module(module)]
                    waiting += [found for text in sorted(mentions.paths) for found in self.named(text)]

    def named(self, text: str) -> list[Path]:
        """The files and folders that a string names, as a path or as a pattern."""
        parts = [part for part in text.split("/") if part not in ("", ".")]
        if not parts or parts[0] in _NEVER_NAMED:
            return []
        if len(parts) == 1 and "." not in text:
            # `f"player{seat}"` may name a folder, but not `player1.py`.
            return [path for path in self._matches(self._top, text) if not path.suffix]
        found = [self._top]
        for part in parts:
            step = self._folders_from if part == "**" else self._matches
            found = [match for folder in found if os.path.isdir(folder) for match in step(folder, part)]
        return [path for path in found if path != self._top]

    def _module(self, name: str) -> list[Path]:
        if f"{name}.py" in self._names(self._top) and not os.path.isfile(self._top / name / "__init__.py"):
            return [self._top / f"{name}.py"]
        return [path for path in self._matches(self._top, name) if os.path.isdir(path) and any(path.rglob("*.py"))]

    def _matches(self, folder: Path, part: str) -> list[Path]:
        if part in self._names(folder):
            return [] if is_generated(folder / part) else [folder / part]
        if not set(part) & set("*?["):
            return []
        return self._usable(folder, [name for name in self._names(folder) if fnmatchcase(name, part)])

    def _folders_from(self, folder: Path, part: str) -> list[Path]:
        inner = [path for path in self._contents(folder) if os.path.isdir(path)]
        return [folder, *(found for path in inner for found in self._folders_from(path, part))]

    def _contents(self, folder: Path) -> list[Path]:
        if len(folder.relative_to(self._top).parts) > MAX_DEPTH:
            raise SettingError(f"the game {self._top} has folders more than {MAX_DEPTH} deep")
        return self._usable(folder, self._names(folder))

    def _usable(self, folder: Path, names: Iterable[str]) -> list[Path]:
        """Those that are part of a game without being named in full."""
        paths = [folder / name for name in sorted(names) if folder != self._top or name not in _NEVER_NAMED]
        return [path for path in paths if not (_is_for_people(path) or is_generated(path) or _leads_back(path))]

    def _list(self, folder: Path) -> set[str]:
        try:
            return {name for name in os.listdir(folder) if not is_clutter(name)}
        except OSError as error:
            raise SettingError(f"the game's folder {printable(str(folder))} cannot be read: {error.strerror}") from None


def _is_for_people(path: Path) -> bool:
    """Whether it is a README, a test or a tournament file."""
    if path.suffix.lower() in (".yaml", ".yml") and os.path.isfile(path):
        text = read_file(path.parent, path.name, _MAX_TOURNAMENT_BYTES).contents.removeprefix(b"\xef\xbb\xbf")
        return bool(_GAME_KEY.search(text) and (_BOTS_KEY.search(text) or re.search(rb"^game\s*:\s*\W?\.", text, re.M)))
    return is_readme(path.name) or is_test(path.name) or path.name == "tournament.schema.json"


def _leads_back(path: Path) -> bool:
    """Whether it is a link to a folder that it is in."""
    real = os.path.realpath(path) if os.path.islink(path) else None
    return bool(real) and any(Path(os.path.realpath(above)).is_relative_to(real or "") for above in path.parents)
