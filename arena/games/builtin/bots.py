"""Finds the builtin bots: `builtin:random` for every game, and those that ship with a game or lie in its folder."""

from pathlib import Path

from arena.errors import SettingError
from arena.games.folders.extras import bots_in
from arena.games.free_form import has_free_form_moves
from arena.games.interface import Game
from arena.games.registry import game_folder
from arena.text import did_you_mean, quoted

_PACKAGE = Path(__file__).parents[2]
# A wheel carries the bots inside the package; a source checkout has them beside it.
BOTS = _PACKAGE / "_bots" if (_PACKAGE / "_bots").is_dir() else _PACKAGE.parent / "bots"


def builtin_bots(game: Game) -> dict[str, Path]:
    """The file or folder of each builtin bot that plays `game`, by name."""
    if game.runs_bots:
        return bots_in(folder) if (folder := game_folder(game)) else {}
    bots = {"random": BOTS / ("random_examples.py" if has_free_form_moves(game) else "random_moves.py")}
    # A game from elsewhere may share a shipped game's name without sharing its rules.
    if type(game).__module__ == f"{__package__}.{game.name}":
        for path in sorted((BOTS / game.name).glob("[a-z]*")):
            if path.suffix == ".py" or (path / "main.py").is_file():
                bots[path.stem] = path
    return bots | (bots_in(folder) if (folder := game_folder(game)) else {})


def builtin_bot(game: Game, name: str) -> Path:
    """The file or folder of `builtin:NAME`."""
    bots = builtin_bots(game)
    word = name.strip().lower()
    if word not in bots:
        known = ", ".join(f"builtin:{bot}" for bot in bots)
        known = known or "none, since only its referee program knows the rules"
        raise SettingError(f"{game.name} has no builtin bot {quoted(name)}{did_you_mean(word, bots)}; it has {known}")
    return bots[word]
