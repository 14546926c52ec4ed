"""Loads a game from a file or from an installed package, and gives it a version that follows its code."""

import faulthandler
import hashlib
import inspect
import linecache
import re
import sys
from collections.abc import Iterable
from functools import cache
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from arena.errors import GameError, SettingError
from arena.games.adapters.plugin.bugs import bug, call, loading
from arena.games.adapters.plugin.game import Plugin
from arena.games.interface import Game
from arena.text import size

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

MAX_BYTES = 4 * 2**20

_USES_INTERFACE = re.compile(rb"^[ \t]*(?:from|import)[ \t]+arena(?:\.|[ \t]+import.*\b)games\b", re.M)


@cache
def read_source(path: Path) -> bytes:
    """A game file's code. It is read once in a process, so that an edit cannot change the rules in mid-run."""
    if not path.is_file():
        raise SettingError(f"there is no game file {path}")
    try:
        with path.open("rb") as file:
            source = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SettingError(f"the game file {path} cannot be read: {error.strerror}") from None
    if len(source) > MAX_BYTES:
        raise SettingError(f"the game file {path} is over {size(MAX_BYTES)}. Make a package of a game that large")
    return source


def version_of(sources: Iterable[bytes]) -> str:
    """A hash of some code. Line ends do not count, since git changes them from machine to machine."""
    return hashlib.sha256(b"\0".join(sources).replace(b"\r\n", b"\n")).hexdigest()[:16]


@cache
def load_file(path: Path, source: bytes) -> Plugin:
    """Run `source` as the game file at `path`, which need not exist on this machine."""
    # A stranger's bot, named where the game belongs, must not be run outside the sandbox.
    if not _USES_INTERFACE.search(source.removeprefix(b"\xef\xbb\xbf")):
        raise SettingError(f"{path} is no game: it imports nothing from arena.games. Is it a bot?")
    with loading(path.name):
        return _run_file(path, source)


def _run_file(path: Path, source: bytes) -> Plugin:
    _enable_crash_tracebacks()
    code = call(path.name, compile, source, str(path), "exec", 0, True)
    version = version_of([source])
    module = sys.modules[f"arena_game_{version}"] = ModuleType(f"arena_game_{version}")
    module.__file__ = str(path)
    # With no time of change, these lines stay for tracebacks whatever becomes of the file.
    linecache.cache[str(path)] = (len(source), None, decode_source(source).splitlines(keepends=True), str(path))
    try:
        call(path.name, exec, code, vars(module))
    except GameError as error:
        missing = error.__context__.name if isinstance(error.__context__, ModuleNotFoundError) else None
        if missing and (path.parent / f"{missing}.py").exists():
            raise GameError(
                f"{error}\nA game file stands alone. Make a package of a game with several files."
            ) from None
        raise
    return Plugin(_game_in(module, path.name), path.name, version, source)


@cache
def load_entry_point(entry: "EntryPoint") -> Plugin:
    with loading(entry.name):
        return _import_entry_point(entry)


def _import_entry_point(entry: "EntryPoint") -> Plugin:
    _enable_crash_tracebacks()
    game = _game_in(call(entry.name, entry.load), entry.name)
    top = sys.modules[entry.module.partition(".")[0]]
    files = sorted(file for folder in getattr(top, "__path__", ()) for file in Path(folder).rglob("*.py"))
    sources = (file.read_bytes() for file in files or [Path(top.__file__ or "")] if file.is_file())
    return Plugin(game, entry.name, version_of(sources))


def _enable_crash_tracebacks() -> None:
    """Have a game that crashes the interpreter, in a C library say, leave its traceback on standard error."""
    if not faulthandler.is_enabled():
        faulthandler.enable(2, all_threads=False)


def _game_in(found: object, origin: str) -> Game:
    """The game that `found` stands for: a game, its class, or a module with a `GAME` or just one such class."""
    if isinstance(found, ModuleType):
        found = found.GAME if hasattr(found, "GAME") else _only_class(found, origin)
    if isinstance(found, type) and issubclass(found, Game):
        found = call(origin, found)
    if not isinstance(found, Game):
        raise bug(origin, f"{found!r} is not a Game of arena.games")
    return found


def _only_class(module: ModuleType, origin: str) -> type[Game]:
    own = {kind for kind in vars(module).values() if inspect.isclass(kind) and kind.__module__ == module.__name__}
    classes = [kind for kind in own if issubclass(kind, Game)]
    if len(classes) != 1:
        raise SettingError(
            f"{origin} has {'several subclasses' if classes else 'no subclass'} of Game. "
            "Name its game with a line such as `GAME = MyGame()`"
        )
    return classes[0]
