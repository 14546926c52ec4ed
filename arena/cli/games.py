"""`arena games`: list the games that count."""

import sys
from pathlib import Path

import click

from arena.cli._flags import format_flag
from arena.config.load import output_folder
from arena.errors import SettingError
from arena.reports.game_list import lost_by, render_games
from arena.reports.pgn import render_pgn
from arena.store.reader import open_results


@click.command()
@click.argument("results", type=click.Path(path_type=Path))
@click.option("--bot", metavar="NAME", help="Only the games of this bot.")
@click.option("--forfeits", is_flag=True, help="Only the games in which a bot forfeited.")
@click.option("--lost", is_flag=True, help="Only the games that the bot of --bot lost.")
@format_flag("table", "csv", "jsonl", "pgn")
def command(results: Path, bot: str | None, forfeits: bool, lost: bool, format: str) -> None:
    """List the games that count, in the order that they finished.

    RESULTS is a tournament file or its output folder. The format jsonl gives each game whole, with its moves and
    the details of its forfeits. The format pgn is for chess.

    \b
    Example:
      arena games tournaments/demo.yaml --forfeits
    """
    if lost and bot is None:
        raise SettingError("--lost needs --bot NAME, the bot whose losses to list")
    with open_results(output_folder(results)) as stored:
        if bot is not None:
            stored.check_name(bot)
        records = stored.records(bot, forfeits)
        if lost and bot is not None:
            records = lost_by(bot, records)
        sys.stdout.writelines(
            render_pgn(stored, records) if format == "pgn" else render_games(stored.metadata, records, format)
        )
