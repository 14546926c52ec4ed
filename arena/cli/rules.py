"""`arena rules`: the list of games, or one game's rules."""

import click

from arena.config.overrides import config_for
from arena.reports.rules import describe_game, list_games
from arena.text import printable


@click.command("rules")
@click.argument("game", required=False)
def command(game: str | None) -> None:
    """List the games, or give the rules, options and protocol lines of GAME.

    GAME may also be a game of your own, such as ./my_game.py, one of OpenSpiel's, such as openspiel:connect_four, or a
    tournament file.

    \b
    Example:
      arena rules remainder
    """
    click.echo(printable(list_games() if game is None else describe_game(config_for(game).game), lines=True))
