"""Finds the rules that stored games were played by, though the game has since been edited, moved or deleted.

The copy is kept in the user's cache and not with the results, so that a folder of results holds no code to run.
"""

import os
from contextlib import suppress
from pathlib import Path

from arena.errors import GameError, SettingError
from arena.folders import cache_folder
from arena.games import Game
from arena.games.adapters.plugin.folder import FolderPlugin, load_folder
from arena.games.adapters.plugin.loading import load_file, read_source, version_of
from arena.games.folders.copy import FolderCopy
from arena.games.folders.parts import read_game_folder
from arena.games.registry import game_source, game_version, is_game_file, load_named_game

_not_cached: dict[tuple[str, str], Game] = {}
"""The game files that this process has played but could not copy, by path and version."""


def cache_game_file(game: Game, spec: str) -> None:
    """Keep a copy of a game that is one file. If the cache cannot be written, play goes on without it.

    A folder's copy is made when it is loaded.
    """
    if isinstance(source := game_source(game), bytes):
        copy = _copy_path(spec, game_version(game))
        draft = copy.with_name(f"draft-{os.urandom(8).hex()}")
        try:
            copy.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            draft.write_bytes(source)
            draft.replace(copy)
        except OSError:
            _not_cached[spec, game_version(game)] = game


def cached_game_file(spec: str, version: str) -> Path | None:
    """The cached copy of a game's file or folder."""
    if not is_game_file(spec):
        folder = FolderCopy.cached(version) if os.path.isabs(spec) else None
        return folder.write() if folder else None
    copy = _copy_path(spec, version)
    return None if _source_at(copy, version) is None else copy


def changed_files(game: Game, version: str) -> list[str]:
    """The files in which a game's folder differs from its copy at `version`, if that is known."""
    before = FolderCopy.cached(version)
    return game.copy.differences(before) if before and isinstance(game, FolderPlugin) else []


def load_stored_game(spec: str, version: str) -> Game:
    """The game at `version`. Raises SettingError if that is nowhere to be found."""
    try:
        if is_game_file(spec):
            game = _load_stored_file(spec, version)
        else:
            game = _load_stored_folder(spec, version) if os.path.isabs(spec) else load_named_game(spec)
    except GameError as error:
        raise SettingError(f"the stored games cannot be replayed, as their rules no longer load: {error}") from None
    if game_version(game) != version:
        raise SettingError(f"{spec} has changed since these games were played. To replay them, install it as it was.")
    return game


def _load_stored_file(spec: str, version: str) -> Game:
    for path in [*[Path(spec)] * _may_be_own(Path(spec).parent), _copy_path(spec, version)]:
        if (source := _source_at(path, version)) is not None:
            return load_file(path, source)
    if game := _not_cached.get((spec, version)):
        return game
    raise _gone("file", spec)


def _load_stored_folder(spec: str, version: str) -> Game:
    folder, copy = Path(spec), FolderCopy.cached(version)
    if copy is None and _may_be_own(folder):
        with suppress(SettingError):
            copy = read_game_folder(folder)
    if copy is None or copy.version != version:
        raise _gone("folder", spec)
    return load_folder(folder, copy)


def _gone(kind: str, spec: str) -> SettingError:
    return SettingError(f"the game {kind} {spec} has changed or is gone. Put it back as it was, to replay its games.")


def _copy_path(spec: str, version: str) -> Path:
    return cache_folder() / "games" / Path(version).name / Path(spec).name


def _may_be_own(folder: Path) -> bool:
    """Whether it is a full path with no links, the only kind that Arena stores, and is in no folder of results.

    Any other path could lead to code that came with someone else's results.
    """
    in_results = any(os.path.exists(above / "results.db") for above in (folder, *folder.parents))
    return os.path.realpath(folder) == str(folder) and not in_results


def _source_at(path: Path, version: str) -> bytes | None:
    with suppress(SettingError):
        if version_of([source := read_source(path)]) == version:
            return source
    return None
