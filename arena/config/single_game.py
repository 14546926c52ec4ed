"""The settings of a game that is named on the command line, and the checks that it shares with a tournament file."""

import os
from pathlib import Path

from arena.config.model import Config
from arena.config.paths import locate
from arena.errors import SettingError
from arena.games import Game
from arena.games.registry import game_warning, is_game_file, is_game_folder, load_game, registered_name
from arena.games.settings import default_settings
from arena.rating.rankings import DEFAULT_RANKING, RANKINGS
from arena.text import quoted


def default_config(spec: str) -> Config:
    """The settings of a tournament file that names only this game."""
    here = Path.cwd()
    spec = resolve_game_spec(spec, here)
    game = load_game(spec, here)
    return Config(
        path=here / f"{game.name}.yaml",
        name=game.name,
        game=game,
        game_spec=spec,
        settings=default_settings(game),
        seats=game.seats[0],
        rank_by=game.rank_by if game.rank_by in RANKINGS else DEFAULT_RANKING,
        output=here / "reports" / game.name,
        file_warnings=tuple(filter(None, [game_warning(game, spec)])),
    )


def resolve_game_spec(spec: str, base: Path) -> str:
    """`spec`, spelt as the registry has it, or made absolute if it is a Python file or a folder."""
    if not (is_game_file(spec) or is_game_folder(spec, base)):
        return registered_name(spec) or spec
    try:
        return str(locate(spec, base)) if is_game_file(spec) else os.path.realpath(locate(spec, base))
    except ValueError as error:
        raise SettingError(f"the game {quoted(spec)} cannot be used: {error}") from None


def seats_problem(game: Game, seats: int) -> str | None:
    allowed = f"{game.seats[0]} to {game.seats[-1]}" if len(game.seats) > 1 else str(game.seats[0])
    return None if seats in game.seats else f"{game.name} is for {allowed} players, not {seats}"
