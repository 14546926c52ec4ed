"""`arena check`: try a bot from every seat and explain each fault."""

import sys
from dataclasses import replace

import click

from arena.authoring.check import check_bot
from arena.cli._flags import (
    move_time_flag,
    option_flag,
    read_flag,
    seed_flag,
    table_config,
    table_entries,
    table_guards,
    table_seed,
)
from arena.config.model import Config
from arena.config.quantities import parse_whole
from arena.entries.entry import Entry
from arena.hosting.workspace import Workspace


@click.command()
@click.argument("game")
@click.argument("bot")
@option_flag
@click.option("--players", metavar="N", callback=read_flag(lambda text: parse_whole(text, 1, 1000)), help="Seats.")
@move_time_flag
@seed_flag
def command(
    game: str, bot: str, options: tuple[str, ...], players: int | None, move_time: float | None, seed: int | None
) -> None:
    """Build BOT, play it from every seat under the real limits and sandbox, and explain each fault.

    GAME is a game's name, or a tournament file whose settings then apply. The exit code is 1 if there was a fault.

    \b
    Example:
      arena check remainder bots/mine.py --move-time 100ms
    """
    config = table_config(game, options, move_time=move_time, players=players)
    [entry] = table_entries(config, [bot])
    if not passes_check(config, replace(entry, reuse=config.reuse), table_seed(seed)):
        sys.exit(1)


def passes_check(config: Config, entry: Entry, seed: int = 0) -> bool:
    """Check `entry`, and print the verdict."""
    guards = table_guards(config)
    with Workspace() as workspace:
        verdict = check_bot(config, entry, workspace.root, guards, seed)
    click.echo(verdict.text())
    return verdict.passed
