"""Decides which files of a folder are the game: `game.py`, what its code imports, and what that code names.

People keep bots, notes and results beside a game. Taking only what is named leaves all of those out. Where the code
computes the names that it reads, all is taken that is not known to be something else.
"""

import os
import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from arena.errors import SettingError
from arena.games.folders.copy import MAX_BYTES, FolderCopy, read_file
from arena.games.folders.mentions import find_mentions, may_read_files
from arena.games.folders.names import (
    BOTS_FOLDER,
    GAME_FILE,
    STARTERS_FOLDER,
    is_clutter,
    is_document,
    is_generated,
    is_program,
    is_project_file,
    is_readme,
    is_test,
)
from arena.text import printable

MAX_DEPTH = 32

_NEVER_NAMED = (BOTS_FOLDER, STARTERS_FOLDER, "entries", "reports", "tournaments", "test", "tests")
"""The folders that a bare word does not name, since a game may well have that word for something else."""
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


def working_folder_warning(copy: FolderCopy) -> str | None:
    """A warning if the game seems to reach one of its files by a path that does not lead to the copy."""
    tops = {file.name.partition("/")[0] for file in copy.files}
    for name, source, _ in copy.files:
        if name.endswith(".py") and may_read_files(source):
            for path in sorted(find_mentions(source).from_working_folder):
                if any(fnmatchcase(top, path.partition("/")[0]) for top in tops):
                    return (
                        f"{printable(name)} seems to read {printable(path)} from the working folder, and not from the "
                        "game's copy. An edit could then reach a running tournament, and a cluster has no such file. "
                        "Start the path with Path(__file__).parent."
                    )
    return None


class _Search:
    """One search of a folder for the files of its game."""

    def __init__(self, folder: Path) -> None:
        self._top = folder
        self._names = cache(self._list)
        self._seen: set[Path] = set()
        self._sources: dict[str, bytes] = {}
        self._variables: set[tuple[str, bytes]] = set()
        """Each variable that holds the game's folder, with its module."""
        self._computes_names = False

    def game_files(self) -> Iterator[str]:
        yield from self._files_from([self._top / GAME_FILE])
        shared = (name != own and word in code for own, word in self._variables for name, code in self._sources.items())
        if self._computes_names or any(shared):
            yield from self._files_from([path for path in self._contents(self._top) if self._is_data(path)])

    def _files_from(self, waiting: list[Path]) -> Iterator[str]:
        while waiting:
            if (path := waiting.pop()) in self._seen:
                continue
            self._seen.add(path)
            name = str(path.relative_to(self._top))
            if os.path.isdir(path):
                waiting += self._contents(path)
            elif os.path.isfile(path):
                yield name
                if path.suffix == ".py":
                    waiting += self._used_by(name)

    def _used_by(self, module: str) -> list[Path]:
        """What a module imports or names. Parsing is slow, so one that can lead to nothing new is not parsed."""
        source = self._sources[module] = read_file(self._top, module, MAX_BYTES).contents
        stems = (name.partition(".")[0] for name in self._names(self._top) if self._top / name not in self._seen)
        if not (module == GAME_FILE or may_read_files(source) or any(os.fsencode(stem) in source for stem in stems)):
            return []
        mentions = find_mentions(source)
        self._computes_names |= mentions.own_folder.computed
        self._variables |= {(module, variable.encode()) for variable in mentions.own_folder.variables}
        paths = mentions.paths | {f"{name}/*" for name in mentions.own_folder.joined if name in _NEVER_NAMED}
        imported = [found for name in sorted(mentions.modules) for found in self._module(name)]
        return imported + [found for text in sorted(paths) for found in self.named(text)]

    def _is_data(self, path: Path) -> bool:
        """Whether it is neither a document nor a program. A folder with a program in it may be somebody's bot."""
        return not (is_document(path.name) or self._has_program(path))

    def _has_program(self, path: Path) -> bool:
        if os.path.isdir(path):
            return any(map(self._has_program, self._contents(path))) or any(map(is_program, self._names(path)))
        if is_program(path.name) or not (os.path.isfile(path) and os.access(path, os.R_OK)):
            return True
        return read_file(path.parent, path.name, 4).contents.startswith((b"\x7fELF", b"#!/"))

    def named(self, text: str) -> list[Path]:
        """The files and folders that a string names, as a path or as a pattern."""
        parts = [part for part in text.split("/") if part not in ("", ".")]
        if not parts or (parts[0] in _NEVER_NAMED and len(parts) == 1):
            return []
        if parts[0] in (BOTS_FOLDER, STARTERS_FOLDER, "entries") and not os.path.isfile(self._top / text):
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
        if folder == self._top:
            names = [
                name for name in names if not is_project_file(name) and (name not in _NEVER_NAMED or name == "test")
            ]
        paths = [folder / name for name in sorted(names)]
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
    if path.name in ("test", "tests") and os.path.isdir(path):
        return any(path.rglob("*.py"))
    return is_readme(path.name) or is_test(path.name) or path.name == "tournament.schema.json"


def _leads_back(path: Path) -> bool:
    """Whether it is a link to a folder that it is in."""
    real = os.path.realpath(path) if os.path.islink(path) else None
    return bool(real) and any(Path(os.path.realpath(above)).is_relative_to(real or "") for above in path.parents)
