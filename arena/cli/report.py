"""`arena report`: prints a tournament's leaderboard, or one bot's results and faults."""

from pathlib import Path

import click

from arena.config.load import output_folder
from arena.reports.digest import Digest
from arena.reports.entrant import render_entrant
from arena.reports.render import FORMATS, render
from arena.reports.report import read_report
from arena.store.reader import Results, open_results


@click.command()
@click.argument("results", type=click.Path(path_type=Path))
@click.option("--bot", metavar="NAME", help="Give this bot's results, and its faults in full.")
@click.option(
    "--format",
    type=click.Choice([*FORMATS, "html"], case_sensitive=False),
    default="table",
    show_default=True,
    help="html is the whole report, as in index.html.",
)
def command(results: Path, bot: str | None, format: str) -> None:
    """Print the leaderboard of a tournament, finished or still running.

    RESULTS is a tournament file or its output folder. With --bot the faults quote what that bot wrote, so give them
    to its author alone. The html format never quotes it: with --bot, the page's replays are that bot's games.

    \b
    Example:
      arena report tournaments/demo.yaml
      arena report reports/demo --bot greedy
      arena report reports/demo --format html > now.html
    """
    with open_results(output_folder(results)) as stored:
        text = _text(stored, bot, format)
    # Files are UTF-8 whatever the terminal's encoding is.
    click.echo(text if format == "table" else text.encode(), nl=False)


def _text(results: Results, bot: str | None, format: str) -> str:
    if bot is not None:
        results.check_name(bot)
    if format == "html":
        from arena.reports.page import report_page

        digest = Digest(results.results(), only=bot)
        return report_page(results, read_report(results, digest.tally), digest).text
    report = read_report(results)
    return render(report, format) if bot is None else render_entrant(results, report, bot, format)
