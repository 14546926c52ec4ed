"""Loads a game from a file or from an installed package, and gives it a version that follows its code."""

import faulthandler
import hashlib
import inspect
import linecache
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from arena.errors import GameError, SettingError
from arena.games.adapters.plugin.bugs import bug, call, loading
from arena.games.adapters.plugin.game import Plugin
from arena.games.embedding import is_embedded
from arena.games.folders.mentions import find_mentions
from arena.games.folders.names import GAME_FILE
from arena.games.folders.parts import named_neighbours
from arena.games.interface import Game
from arena.text import printable, shorten, size

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

MAX_BYTES = 4 * 2**20

_USES_INTERFACE = re.compile(rb"^[ \t]*(?:from|import)[ \t]+arena(?:\.|[ \t]+import.*\b)games\b", re.M)


def read_source(path: Path) -> bytes:
    """A game file's code. A run reads it once and passes it on, so that an edit cannot change its rules."""
    if not path.is_file():
        raise SettingError(f"there is no game file {path}")
    try:
        with path.open("rb") as file:
            source = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SettingError(f"the game file {path} cannot be read: {error.strerror}") from None
    if len(source) > MAX_BYTES:
        raise SettingError(f"the game file {path} is over {size(MAX_BYTES)}. Keep its data in a game folder")
    return source


def version_of(sources: Iterable[bytes]) -> str:
    """A hash of some code. Line ends do not count, since git changes them from machine to machine."""
    return hashlib.sha256(b"\0".join(sources).replace(b"\r\n", b"\n")).hexdigest()[:16]


def uses_interface(source: bytes) -> bool:
    return bool(_USES_INTERFACE.search(source.removeprefix(b"\xef\xbb\xbf")))


def pin_lines(path: Path, source: bytes) -> None:
    """Keep these lines for tracebacks. With no time of change, they stay whatever becomes of the file."""
    linecache.cache[str(path)] = (len(source), None, decode_source(source).splitlines(keepends=True), str(path))


@cache
def load_file(path: Path, source: bytes) -> Plugin:
    """`run_file`, once in a process for the same code."""
    return run_file(path, source)


def run_file(path: Path, source: bytes) -> Plugin:
    """Run `source` as the game file at `path`, which need not exist on this machine."""
    # A stranger's bot, named where the game belongs, must not be run outside the sandbox.
    if not uses_interface(source):
        hint = " If its own modules do, name its folder as the game." if path.name == GAME_FILE else ""
        raise SettingError(f"{path} is no game: it imports nothing from arena.games. Is it a bot?{hint}")
    with loading(path.name):
        return _execute(path, source)


def _execute(path: Path, source: bytes) -> Plugin:
    enable_crash_tracebacks()
    code = call(path.name, compile, source, str(path), "exec", 0, True)
    version = version_of([source])
    module = sys.modules[f"arena_game_{version}"] = ModuleType(f"arena_game_{version}")
    module.__file__ = str(path)
    pin_lines(path, source)
    try:
        call(path.name, exec, code, vars(module))
    except GameError as error:
        if isinstance(error.__context__, ImportError) and _imports_neighbour(path, source):
            raise GameError(f"{error}\nA game file stands alone. {_folder_advice(path)}") from None
        raise
    return Plugin(game_in(module, path.name), path.name, version, source)


def neighbours_warning(path: Path, source: bytes) -> str | None:
    """A warning if the game file seems to read other files, which are no part of its version."""
    mentions = find_mentions(source)
    named = []
    with suppress(SettingError):
        if mentions.reads_files or mentions.finds_own_folder:
            named = [name for name in named_neighbours(path.parent, mentions.paths) if name != path.name]
    if not (named or (mentions.reads_files and mentions.finds_own_folder)):
        return None
    return (
        f"{path.name} seems to read {printable(shorten(', '.join(named), 100)) or 'files'} beside it. Arena does not "
        f"notice an edit to such a file, keep it for replays or send it to a cluster. {_folder_advice(path)}"
    )


def _imports_neighbour(path: Path, source: bytes) -> bool:
    modules = find_mentions(source).modules
    return any(os.path.exists(path.parent / f"{module}{ending}") for module in modules for ending in ("", ".py"))


def _folder_advice(path: Path) -> str:
    if path.name == GAME_FILE:
        return f"Name its folder as the game: {path.parent}"
    return f"Make it the {GAME_FILE} of a folder with its files, and name that folder as the game."


@cache
def load_entry_point(entry: "EntryPoint") -> Plugin:
    with loading(entry.name):
        return _import_entry_point(entry)


def _import_entry_point(entry: "EntryPoint") -> Plugin:
    enable_crash_tracebacks()
    game = game_in(call(entry.name, entry.load), entry.name)
    top = sys.modules[entry.module.partition(".")[0]]
    files = sorted(file for folder in getattr(top, "__path__", ()) for file in Path(folder).rglob("*.py"))
    sources = (file.read_bytes() for file in files or [Path(top.__file__ or "")] if file.is_file())
    return Plugin(game, entry.name, version_of(sources))


def enable_crash_tracebacks() -> None:
    """Have a game that crashes the interpreter, in a C library say, leave its traceback on standard error."""
    if not is_embedded() and not faulthandler.is_enabled():
        faulthandler.enable(2, all_threads=False)


def game_in(found: object, origin: str, package: str = "") -> Game:
    """The game that `found` stands for: a game, its class, or a module with a `GAME` or just one such class.

    A module that defines none may import it from another module of `package`.
    """
    if isinstance(found, ModuleType):
        found = found.GAME if hasattr(found, "GAME") else _only_class(found, origin, package)
    if isinstance(found, type) and issubclass(found, Game):
        found = call(origin, found)
    if not isinstance(found, Game):
        raise bug(origin, f"{found!r} is not a Game of arena.games")
    return found


def _only_class(module: ModuleType, origin: str, package: str) -> type[Game]:
    games = {kind for kind in vars(module).values() if inspect.isclass(kind) and issubclass(kind, Game)}
    classes = [kind for kind in games if kind.__module__ == module.__name__]
    classes = classes or [kind for kind in games if kind.__module__.startswith(f"{package}.")]
    if len(classes) != 1:
        raise SettingError(
            f"{origin} has {'several subclasses' if classes else 'no subclass'} of Game. "
            "Name its game with a line such as `GAME = MyGame()`"
        )
    return classes[0]
