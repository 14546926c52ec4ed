"""The list of installed games, and one game's rules, as `arena rules` prints them."""

from arena.errors import ArenaError
from arena.games import Game
from arena.games.builtin.bots import builtin_bots
from arena.games.registry import game_names, load_game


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
            f"- `{name}`: {option.help} (default: {option.show(option.parse(option.default))})"
            for name, option in unlisted.items()
        ]
        parts += ["## Options", "\n".join(lines)]
    parts.append(f"For {_seats(game)}. Builtin bots: {', '.join(f'builtin:{name}' for name in builtin_bots(game))}.")
    return "\n\n".join(parts)


def _seats(game: Game) -> str:
    fewest, most = game.seats[0], game.seats[-1]
    return f"{fewest} players" if fewest == most else f"{fewest} to {most} players"
