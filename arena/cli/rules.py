"""`arena rules`: the list of games, or one game's rules."""

import click

from arena.games.registry import load_game
from arena.reports.rules import describe_game, list_games
from arena.text import printable


@click.command("rules")
@click.argument("game", required=False)
def command(game: str | None) -> None:
    """List the games, or give the rules, options and protocol lines of GAME.

    GAME may also be a game of your own, such as ./my_game.py, or one of OpenSpiel's, such as openspiel:connect_four.

    \b
    Example:
      arena rules remainder
    """
    click.echo(printable(list_games() if game is None else describe_game(load_game(game)), lines=True))
