"""Loads a game from the copy of its folder, as a package of its own that shares no module with any other game."""

import builtins
import os
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.resources.abc import TraversableResources
from itertools import count
from pathlib import Path, PurePath
from types import ModuleType
from typing import Any

from arena.errors import SettingError
from arena.games.adapters.plugin.bugs import call, loading
from arena.games.adapters.plugin.game import Plugin
from arena.games.adapters.plugin.loading import enable_crash_tracebacks, game_in, pin_lines, uses_interface
from arena.games.folders.copy import FolderCopy
from arena.games.folders.mentions import can_be_own_module
from arena.games.folders.names import GAME_FILE
from arena.games.interface import Game

_numbers = count(1)


class FolderPlugin(Plugin):
    """A game that is played from `copy`. `folder` is where its author keeps it, with its bots and starters."""

    def __init__(self, inner: Game, folder: Path, copy: FolderCopy) -> None:
        super().__init__(inner, folder.name, copy.version)
        self.folder, self.copy = folder, copy


def load_folder(folder: Path, copy: FolderCopy) -> FolderPlugin:
    """Run the `game.py` of `copy`. `folder` need not exist on this machine."""
    # A stranger's bot, named where the game belongs, must not be run outside the sandbox.
    if not any(uses_interface(file.contents) for file in copy.files if file.name.endswith(".py")):
        raise SettingError(f"{folder} is no game: its {GAME_FILE} imports nothing from arena.games. Is it a bot?")
    return _load(folder, copy, copy.write().resolve())


@cache
def _load(folder: Path, copy: FolderCopy, home: Path) -> FolderPlugin:
    enable_crash_tracebacks()
    importer = _Importer(f"arena_game_{copy.version}_{next(_numbers)}", folder, copy, home)
    sys.meta_path.insert(0, importer)
    with loading(folder.name):
        module = call(folder.name, import_module, f"{importer.package}.{Path(GAME_FILE).stem}")
        return FolderPlugin(game_in(module, f"{folder.name}/{GAME_FILE}", importer.package), folder, copy)


class _Resources(TraversableResources):
    """The files of one folder of the copy."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def files(self) -> Path:
        return self._folder


class _Importer(MetaPathFinder, Loader):
    """Imports the modules of one copy below the name `package`. In them, `import board` means `package.board`.

    A module's `__file__` is in `home`, the copy on disk. Its tracebacks name the author's own file.
    """

    def __init__(self, package: str, folder: Path, copy: FolderCopy, home: Path) -> None:
        self.package, self._folder, self._home = package, folder, home
        self._sources = {file.name: file.contents for file in copy.files if file.name.endswith(".py")}
        self._folders = {str(parent) for name in self._sources for parent in Path(name).parents}
        self._parents: dict[str, str] = {}
        """For each name that a plain import finds in the copy, the package that it is in."""
        self._search(Path())
        self._builtins = vars(builtins) | {"__import__": self._import, "open": self._open}

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        self._take_from_path()
        top, _, rest = name.partition(".")
        if top != self.package:
            return None
        place = rest.replace(".", "/") or "."
        file = next((file for file in (f"{place}/__init__.py", f"{place}.py") if file in self._sources), None)
        if file is None and place not in self._folders:
            return None
        # `pkgutil.get_data` needs a `__file__`, even of a package that has no `__init__.py`.
        spec = ModuleSpec(name, self, origin=str(self._home / (file or f"{place}/__init__.py")), loader_state=file)
        spec.has_location = True
        if file != f"{place}.py":
            spec.submodule_search_locations = [str(self._home / place)]
        return spec

    def exec_module(self, module: ModuleType) -> None:
        if file := module.__spec__ and module.__spec__.loader_state:
            code = compile(self._sources[file], self._folder / file, "exec", dont_inherit=True)
            pin_lines(self._folder / file, self._sources[file])
            vars(module)["__builtins__"] = self._builtins
            exec(code, vars(module))
            self._take_from_path()

    def get_data(self, path: str) -> bytes:
        """For `pkgutil.get_data`."""
        return Path(path).read_bytes()

    def get_resource_reader(self, name: str) -> TraversableResources:
        """For `importlib.resources`."""
        place = self._home.joinpath(*name.split(".")[1:])
        return _Resources(place if place.is_dir() else place.parent)

    def _open(self, file: Any, mode: str = "r", *more: Any, **named: Any) -> Any:
        """`open`, which reads a relative path from the copy, whatever the working folder is."""
        if isinstance(file, str | PurePath) and not set(mode) & set("wax+"):
            file = self._home / file
        return open(file, mode, *more, **named)

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        if top not in self._parents and can_be_own_module(top):
            self._take_from_path()
        if level or top not in self._parents:
            return __import__(name, globals, locals, fromlist or (), level)
        # As a relative import, it returns the module that the statement binds.
        return __import__(name, {"__package__": self._parents[top]}, None, fromlist or (), 1)

    def _search(self, folder: Path) -> None:
        """Let plain imports find the modules in this folder of the copy."""
        inside = (Path(name).relative_to(folder) for name in self._sources if Path(name).is_relative_to(folder))
        for top in filter(can_be_own_module, {path.parts[0].removesuffix(".py") for path in inside}):
            self._parents.setdefault(top, ".".join([self.package, *folder.parts]))

    def _take_from_path(self) -> None:
        """Take over what the game has added to `sys.path`, through which its modules would reach other games."""
        for entry in [entry for entry in sys.path if str(entry).startswith(str(self._home))]:
            sys.path.remove(entry)
            self._search(Path(os.path.relpath(entry, self._home)))
