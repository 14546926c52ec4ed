"""Finds the rules that stored games were played by, though the game's file has since been edited, moved or deleted.

The copy is kept in the user's cache and not with the results, so that a folder of results holds no code to run.
"""

import os
from contextlib import suppress
from pathlib import Path

from arena.errors import GameError, SettingError
from arena.folders import cache_folder
from arena.games import Game
from arena.games.adapters.plugin.loading import read_source, version_of
from arena.games.registry import game_source, game_version, is_game_file, load_game


def cache_game_file(game: Game, spec: str) -> None:
    """Keep a copy of a game that is one file. If the cache cannot be written, play goes on without it."""
    if source := game_source(game):
        copy = _copy_path(spec, game_version(game))
        draft = copy.with_name(f"draft-{os.urandom(8).hex()}")
        with suppress(OSError):
            copy.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            draft.write_bytes(source)
            draft.replace(copy)


def cached_game_file(spec: str, version: str) -> Path | None:
    copy = _copy_path(spec, version)
    return copy if _has_version(copy, version) else None


def load_stored_game(spec: str, version: str) -> Game:
    """The game at `version`. Raises SettingError if that is nowhere to be found."""
    found = cached_game_file(spec, version) if is_game_file(spec) and not _is_unchanged(spec, version) else spec
    if found is None:
        raise SettingError(f"the game file {spec} has changed or is gone. Put it back as it was, to replay its games.")
    try:
        game = load_game(str(found))
    except GameError as error:
        raise SettingError(f"the stored games cannot be replayed, as their rules no longer load: {error}") from None
    if game_version(game) != version:
        raise SettingError(f"{spec} has changed since these games were played. To replay them, install it as it was.")
    return game


def _copy_path(spec: str, version: str) -> Path:
    return cache_folder() / "games" / Path(version).name / Path(spec).name


def _is_unchanged(spec: str, version: str) -> bool:
    """Whether the game file is unchanged, at a full path with no links, which is the only kind that Arena stores.

    Any other path could lead to a file that came with someone else's results.
    """
    folder = os.path.dirname(spec)
    return os.path.realpath(folder) == folder and _has_version(Path(spec), version)


def _has_version(path: Path, version: str) -> bool:
    try:
        return version_of([read_source(path)]) == version
    except SettingError:
        return False
