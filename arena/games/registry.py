"""Finds a game by its name. A shipped game is a package here with a `rules.md` and a `GAME`."""

from importlib import import_module
from pathlib import Path

from arena.errors import SettingError
from arena.games.interface import Game
from arena.games.settings import plain_word
from arena.text import did_you_mean, quoted


def game_names() -> list[str]:
    """The names that `load_game` knows. No game is loaded to list them."""
    return sorted(rules.parent.name for rules in Path(__file__).parent.glob("*/rules.md"))


def load_game(spec: str, base: Path = Path()) -> Game:
    """The game that `spec` names. A path in it is relative to `base`."""
    names = game_names()
    name = plain_word(spec)
    if name not in names:
        raise SettingError(
            f"there is no game {quoted(spec)}{did_you_mean(name, names)}; the games are {', '.join(names)}"
        )
    game: Game = import_module(f"arena.games.{name}").GAME
    return game
