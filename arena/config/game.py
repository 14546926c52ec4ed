"""Reads a tournament file's `game` and its `options`."""

from pathlib import Path
from typing import Any

from arena.config.document import Node
from arena.config.keys import FileKeys
from arena.config.problems import Problems
from arena.config.referee import read_referee
from arena.config.sections import ParsedSection, match_keys, to_python
from arena.config.single_game import resolve_game_spec
from arena.errors import SettingError
from arena.games import Game
from arena.games.registry import game_names, game_warning, load_game
from arena.games.settings import default_settings, parse_option


def read_game(file: ParsedSection[FileKeys], base: Path, problems: Problems) -> Game | None:
    if (node := file.node("game")) and isinstance(node.value, tuple):
        return read_referee(node, base, problems)
    if file.values.game:
        try:
            game = load_game(spec := resolve_game_spec(file.values.game, base), base)
            if warning := game_warning(game, spec):
                problems.warn(file.line("game"), warning)
            return game
        except SettingError as error:
            problems.error(file.line("game"), str(error))
    elif "game" not in file.invalid:
        problems.error(
            file.line("game"), f'the key "game" is missing or empty. The games are {", ".join(game_names())}'
        )
    return None


def read_options(game: Game, options: Node | None, base: Path, problems: Problems) -> dict[str, Any]:
    settings = dict(default_settings(game))
    for name, (key, value) in match_keys(options, game.options, f"options of {game.name}", problems).items():
        if value.is_empty():
            continue
        typed = to_python(value)
        if typed == {} or (isinstance(typed, list) and {} in typed):
            problems.error(key.line, f"{name} must be one value or a list of values; see `arena rules GAME`")
            continue
        try:
            settings[name] = parse_option(game, name, typed, base)[1]
        except ValueError as error:
            problems.error(key.line, str(error))
    return settings
