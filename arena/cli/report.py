"""`arena report`: prints a tournament's leaderboard, or one bot's results and faults."""

from pathlib import Path

import click

from arena.cli._flags import format_flag
from arena.config.load import output_folder
from arena.errors import SettingError
from arena.rating.rankings import RANKINGS
from arena.reports.render import OUTPUT_FORMATS, render_championship_results, render_results
from arena.store.reader import open_results
from arena.tournament.championship import find_championship


@click.command()
@click.argument("results", type=click.Path(path_type=Path))
@click.option("--bot", metavar="NAME", help="Give this bot's results, and its faults in full.")
@click.option(
    "--rank-by",
    type=click.Choice(RANKINGS, case_sensitive=False),
    help="What orders the standings. Default: as in the tournament.",
)
@click.option("--by", metavar="OPTION", help="Split the standings by one of the game's options, such as its map.")
@format_flag(*OUTPUT_FORMATS, "html", help="html is the whole report, as in index.html.")
def command(results: Path, bot: str | None, rank_by: str | None, by: str | None, format: str) -> None:
    """Print the leaderboard of a tournament or a championship, finished or still running.

    RESULTS is a tournament file or its output folder. With --bot the faults quote what that bot wrote, so give them
    to its author alone. The html format never quotes it: with --bot, the page's replays are that bot's games.

    \b
    Example:
      arena report tournaments/demo.yaml
      arena report reports/demo --bot greedy
      arena report reports/demo --by target --rank-by score
      arena report reports/demo --format html > now.html
    """
    if index := find_championship(results):
        for flag in (flag for flag, value in (("--bot", bot), ("--rank-by", rank_by), ("--by", by)) if value):
            raise SettingError(f"{flag} is for one tournament, and this is a championship. Name one of its tournaments")
        text = render_championship_results(index, format)
    else:
        with open_results(output_folder(results)) as stored:
            text = render_results(stored, bot, format, rank_by, by)
    # Files are UTF-8 whatever the terminal's encoding is.
    click.echo(text if format == "table" else text.encode(), nl=False)
