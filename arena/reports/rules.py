"""The list of installed games, and one game's rules, as `arena rules` prints them."""

from collections import Counter
from pathlib import Path

from arena.errors import ArenaError
from arena.games import Game
from arena.games.builtin.bots import builtin_bots
from arena.games.folders.copy import FolderCopy
from arena.games.registry import game_names, game_source, load_game
from arena.text import counted

PROTOCOL = Path(__file__).with_name("templates") / "protocol.md"
"""The bot protocol in short, for entrants."""


def list_games() -> str:
    names = game_names()
    width = max(map(len, names))
    return "\n".join(f"{name:{width}}  {_summary(name)}".rstrip() for name in names)


def _summary(name: str) -> str:
    try:
        game = load_game(name)
    except ArenaError:
        # One broken package must not hide the other games.
        return f"does not load: `arena rules {name}` says why"
    return f"{_seats(game):14}  {game.summary}"


def describe_game(game: Game) -> str:
    parts = [game.rules.strip() or f"# {game.name}\n\n{game.summary}".strip()]
    # An option that the game's own text leaves out must still be found here.
    unlisted = {name: option for name, option in game.options.items() if f"`{name}`" not in game.rules}
    if unlisted:
        lines = [
            f"- `{name}`: {option.help}"
            + ("" if game.runs_bots else f" (default: {option.show(option.parse(option.default))})")
            for name, option in unlisted.items()
        ]
        parts += ["## Options", "\n".join(lines)]
    bots = ", ".join(f"builtin:{name}" for name in builtin_bots(game))
    parts.append(f"For {_seats(game)}. Builtin bots: {bots or 'none'}.")
    if not game.runs_bots and isinstance(copy := game_source(game), FolderCopy):
        parts.append(f"The game's files: {_file_list(copy)}.")
    return "\n\n".join(parts)


def _file_list(copy: FolderCopy) -> str:
    """The files at the top by name, and each folder with its number of files."""
    counts = Counter("".join(file.name.partition("/")[:2]) for file in copy.files)
    return ", ".join(f"{name} ({counted(n, 'file')})" if name.endswith("/") else name for name, n in counts.items())


def _seats(game: Game) -> str:
    fewest, most = game.seats[0], game.seats[-1]
    return f"{fewest} players" if fewest == most else f"{fewest} to {most} players"
