"""Finds a game: one that ships with Arena, a file, a folder, an `arena.games` entry point, or one of OpenSpiel's.

A shipped game is a package in `builtin/` with a `rules.md` and a `GAME`. One in `adapters/` also needs the extra of its
name, and an installed game of that name comes before it.
"""

import os
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from arena.errors import ArenaError, MachineError, SettingError
from arena.games.adapters.plugin.game import Plugin
from arena.games.adapters.program.folder import manifest_of
from arena.games.adapters.program.game import ProgramGame
from arena.games.folders.copy import FolderCopy
from arena.games.folders.names import GAME_FILE
from arena.games.interface import Game
from arena.games.settings import fold_word
from arena.text import did_you_mean, quoted

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from arena.games.adapters.plugin.folder import FolderPlugin


class GameCode(NamedTuple):
    """What another process needs to load the very game that this one has. `source` is its file or folder."""

    spec: str
    version: str = ""
    source: bytes | FolderCopy | None = None

    @classmethod
    def of(cls, game: Game, spec: str) -> Self:
        return cls(spec, game_version(game), game_source(game))

    def load(self) -> Game:
        """Load the game. The first process could, so a failure here is this machine's and not the game's."""
        try:
            if isinstance(self.source, FolderCopy) and (manifest := manifest_of(self.source)):
                return ProgramGame(manifest.name, self.version, self.source)
            game = load_named_game(self.spec) if self.source is None else _load_source(Path(self.spec), self.source)
        except ArenaError as error:
            raise MachineError(f"a worker cannot load the game: {error}") from None
        if (found := game_version(game)) != self.version:
            raise MachineError(
                f"a worker has another version of the game {self.spec}: {found}, where this run has {self.version}."
            )
        return game


def game_names() -> list[str]:
    """The shipped games, then the installed ones. No game is loaded to list them."""
    return list(dict.fromkeys([*shipped_games(), *_installed(), *_extra_games()]))


def registered_name(spec: str) -> str | None:
    """`spec` as `game_names` spells it, if it is one of them. A package cannot take a shipped game's name."""
    if fold_word(spec) in shipped_games():
        return fold_word(spec)
    return next((name for name in (*_installed(), *_extra_games()) if fold_word(name) == fold_word(spec)), None)


def is_game_file(spec: str) -> bool:
    return spec.lower().endswith(".py")


def is_game_folder(spec: str, base: Path) -> bool:
    """Whether `spec` is meant as a folder. A bare name is one only if it has a game, and no other game has its name."""
    if is_game_file(spec) or fold_word(spec).startswith("openspiel:") or os.path.isfile(base / spec):
        return False
    is_path = "/" in spec or "\\" in spec or spec in (".", "..")
    return is_path or (os.path.isfile(base / spec / GAME_FILE) and bool(spec) and not registered_name(spec))


def load_game(spec: str, base: Path = Path()) -> Game:
    """The game that `spec` names, as its file or folder is now. A path in it is relative to `base`."""
    if is_game_file(spec):
        from arena.games.adapters.plugin.loading import load_file, neighbours_warning, read_source, run_file

        path = (base / spec).absolute()
        source = read_source(path)
        # What it reads beside it may have changed, though its code has not.
        return run_file(path, source) if neighbours_warning(path, source) else load_file(path, source)
    if is_game_folder(spec, base):
        from arena.games.folders.parts import read_game_folder

        folder = Path(os.path.realpath(base / spec))
        return _load_source(folder, read_game_folder(folder))
    return load_named_game(spec)


def load_named_game(spec: str) -> Game:
    """A shipped or installed game, or one of OpenSpiel's."""
    library, _, title = spec.partition(":")
    if fold_word(library) == "openspiel":
        return _load_openspiel(title.strip())
    name = registered_name(spec)
    if name is None:
        names = game_names()
        raise SettingError(
            f"there is no game {quoted(spec)}{did_you_mean(fold_word(spec), names)}; the games are "
            f"{', '.join(names)}, a file such as ./my_game.py, a folder such as ./my_game/, or openspiel:NAME"
        )
    if name in shipped_games():
        game: Game = import_module(f"arena.games.builtin.{name}").GAME
        return game
    from arena.games.adapters.plugin.loading import load_entry_point

    return load_entry_point(_installed()[name]) if name in _installed() else _load_extra_game(name)


def game_version(game: Game) -> str:
    """What tells one state of a plug-in's rules from another. A shipped game's never change, so it has none."""
    return game.version if isinstance(game, Plugin | ProgramGame) else ""


def game_source(game: Game) -> bytes | FolderCopy | None:
    """The code of a game's file or the copy of its folder, as it was when it was loaded."""
    if from_folder := _from_folder(game):
        return from_folder.copy
    return game.source if isinstance(game, Plugin) else None


def game_folder(game: Game) -> Path | None:
    """The folder that a game was loaded from, where its bots and starters are."""
    return from_folder.folder if (from_folder := _from_folder(game)) else None


def game_warning(game: Game, spec: str) -> str | None:
    """What the organiser should know of a game that was loaded from the full path `spec`."""
    if (source := game_source(game)) is None:
        return None
    from arena.games.adapters.plugin.loading import neighbours_warning
    from arena.games.folders.parts import working_folder_warning

    if isinstance(source, FolderCopy) and not game.runs_bots:
        return working_folder_warning(source)
    return neighbours_warning(Path(spec), source) if isinstance(source, bytes) else None


@cache
def shipped_games() -> list[str]:
    return sorted(rules.parent.name for rules in Path(__file__).parent.glob("builtin/*/rules.md"))


def _load_source(path: Path, source: bytes | FolderCopy) -> Game:
    # The loaders are slow to import, and a shipped game needs none of them.
    from arena.games.adapters.plugin.folder import load_folder
    from arena.games.adapters.plugin.loading import load_file

    return load_folder(path, source) if isinstance(source, FolderCopy) else load_file(path, source)


def _from_folder(game: Game) -> "FolderPlugin | ProgramGame | None":
    if not isinstance(game, Plugin | ProgramGame):
        return None
    from arena.games.adapters.plugin.folder import FolderPlugin

    return game if isinstance(game, FolderPlugin | ProgramGame) else None


def _extra_games() -> list[str]:
    return sorted(rules.parent.name for rules in Path(__file__).parent.glob("adapters/*/rules.md"))


def _load_extra_game(name: str) -> Game:
    try:
        game: Game = import_module(f"arena.games.adapters.{name}.game").GAME
    except ImportError as error:
        raise SettingError(
            f"{name} needs the {name} extra ({error}). In Arena's folder, run: pip install '.[{name}]'"
        ) from None
    return game


@cache
def _installed() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in sorted(entry_points(group="arena.games"), key=lambda entry: entry.name)}


def _load_openspiel(title: str) -> Game:
    try:
        from arena.games.adapters.openspiel.game import load_openspiel
    except ImportError as error:
        raise SettingError(
            f"OpenSpiel's games need the openspiel extra ({error}). In Arena's folder, run: pip install '.[openspiel]'"
        ) from None
    return load_openspiel(title)
