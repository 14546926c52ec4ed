"""All of a game's options together: as typed, as set for a tournament, and as drawn for a round."""

import re
from pathlib import Path
from typing import Any

from arena.games.chance import Chance
from arena.games.interface import Game
from arena.games.options import Options, Typed
from arena.text import did_you_mean, quoted


def parse_option(game: Game, key: str, typed: Typed, folder: Path = Path()) -> tuple[str, Any]:
    """The option that `key` names, and its setting. A ValueError names the option and says what would be right."""
    names = {fold_word(name): name for name in game.options}
    name = key if key in game.options else names.get(fold_word(key))
    if name is None:
        known = f"; its options are {', '.join(game.options)}" if names else "; it has none"
        raise ValueError(f"{game.name} has no option {quoted(key)}{did_you_mean(key.lower(), game.options) or known}")
    try:
        return name, game.options[name].parse_in(folder, typed)
    except ValueError as error:
        raise ValueError(f"option {name}: {error}") from None


def default_settings(game: Game) -> dict[str, Any]:
    return {name: option.parse(option.default) for name, option in game.options.items()}


def draw_options(game: Game, settings: Options, round: int, chance: Chance) -> dict[str, Any]:
    """The value of every option for `round`, in the game's own order. `settings` must hold them all."""
    return {name: option.draw_beside(settings, settings[name], round, chance) for name, option in game.options.items()}


def options_for_bots(game: Game, options: Options) -> Options:
    """A round's options without those that the game hides."""
    hidden = [name for name, option in game.options.items() if option.hidden_from_bots]
    return {name: value for name, value in options.items() if name not in hidden} if hidden else options


def fold_word(word: str) -> str:
    """A key or a name without its letter case, dashes, underscores and spaces."""
    return re.sub(r"[-_\s]", "", word).casefold()
