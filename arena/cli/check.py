"""`arena check`: try a bot from every seat and explain each fault."""

import sys
from dataclasses import replace

import click

from arena.api.arguments import read_game
from arena.api.calls import WarningCollector
from arena.authoring.check import check_bot
from arena.cli._flags import given_or_drawn_seed, move_time_flag, option_flag, read_flag, seed_flag, time_flag, warn
from arena.config.model import Config
from arena.config.overrides import entries_for, override
from arena.config.quantities import parse_whole
from arena.entries.entry import BrokenTool, Entry
from arena.errors import MachineError
from arena.games.interface import MAX_SEATS
from arena.runners.run import open_run


@click.command()
@click.argument("game")
@click.argument("bot")
@option_flag
@click.option(
    "--players",
    metavar="N",
    callback=read_flag(lambda text: parse_whole(text, 2, MAX_SEATS)),
    help="Seats in each game.",
)
@move_time_flag
@time_flag
@seed_flag
def command(
    game: str,
    bot: str,
    options: tuple[str, ...],
    players: int | None,
    move_time: float | None,
    time: str | None,
    seed: int | None,
) -> None:
    """Build BOT, play it from every seat under the real limits and sandbox, and explain each fault.

    GAME is a game's name, or a tournament file whose settings then apply. BOT is a path, PATH@REVISION from git,
    or the name of one of that file's bots. The exit code is 1 if there was a fault.

    \b
    Example:
      arena check remainder bots/mine.py --move-time 100ms
    """
    config = override(read_game(game), options, move_time=move_time, time=time, seats=players)
    [entry] = entries_for(config, [bot], warn)
    if not passes_check(replace(config, entries=(entry,)), entry, given_or_drawn_seed(seed)):
        sys.exit(1)


def passes_check(config: Config, entry: Entry, seed: int = 0) -> bool:
    """Check `entry`, print the verdict, and return whether it passed."""
    with open_run(config, WarningCollector()) as run:
        verdict = check_bot(run, entry, seed)
    if isinstance(verdict.failure, BrokenTool):
        raise MachineError(f"{entry.name} {verdict.failure}")
    click.echo(verdict.text())
    return verdict.passed
