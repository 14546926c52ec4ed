"""`arena play`: people and bots at one terminal."""

import click

from arena.api.arguments import read_game
from arena.api.calls import WarningCollector
from arena.cli._flags import given_or_drawn_seed, option_flag, seed_flag, warn
from arena.config.overrides import override
from arena.terminal.play import play_at_terminal, seat_players
from arena.terminal.session import Quit


@click.command("play")
@click.argument("game")
@click.argument("players", nargs=-1, metavar="[human|BOT]...")
@option_flag
@seed_flag
def command(game: str, players: tuple[str, ...], options: tuple[str, ...], seed: int | None) -> None:
    """Play GAME at this terminal, with people and bots in the seats given.

    GAME is a game's name or a tournament file, and BOT is a path, PATH@REVISION from git, builtin:NAME, or the name of
    one of that file's bots. With too few players named, you take the first seat and builtin:greedy takes the rest.
    People have no clock. Type help, hint or quit at any turn.

    \b
    Example:
      arena play remainder
      arena play twoormore human human builtin:expert
    """
    config = read_game(game)
    seated = seat_players(config, players, warn)
    config = override(config, options, seats=len(seated))
    try:
        play_at_terminal(config, seated, given_or_drawn_seed(seed), WarningCollector())
    except Quit as reason:
        click.echo(reason, err=True)
