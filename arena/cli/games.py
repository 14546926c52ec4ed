"""`arena games`: list the games that count."""

import sys
from pathlib import Path

import click

from arena.cli._flags import format_flag
from arena.config.load import output_folder
from arena.reports.game_list import render_games
from arena.store.reader import open_results


@click.command()
@click.argument("results", type=click.Path(path_type=Path))
@click.option("--bot", metavar="NAME", help="Only the games of this bot.")
@click.option("--forfeits", is_flag=True, help="Only the games in which a bot forfeited.")
@format_flag("table", "csv", "jsonl")
def command(results: Path, bot: str | None, forfeits: bool, format: str) -> None:
    """List the games that count, in the order that they finished.

    RESULTS is a tournament file or its output folder. The format jsonl gives each game whole, with its moves and
    the details of its forfeits.

    \b
    Example:
      arena games tournaments/demo.yaml --forfeits
    """
    with open_results(output_folder(results)) as stored:
        if bot is not None:
            stored.check_name(bot)
        sys.stdout.writelines(render_games(stored.metadata, stored.records(bot, forfeits), format))
