"""`arena rate`: a leaderboard for results from elsewhere."""

import sys
from contextlib import nullcontext
from pathlib import Path

import click

from arena.cli._flags import format_flag, warn
from arena.errors import SettingError
from arena.rating.readers.files import read_results
from arena.rating.tally import Tally
from arena.reports.render import OUTPUT_FORMATS, render
from arena.reports.report import Report
from arena.text import printable


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path))
@format_flag(*OUTPUT_FORMATS)
def command(file: Path, format: str) -> None:
    """Rate the games in FILE, which is JSON Lines or PGN. For standard input, FILE is -.

    \b
    A line of JSON needs no more than this:
      {"players": [{"bot": "a", "rank": 1}, {"bot": "b", "rank": 2}]}

    Unfinished games are skipped and counted.

    \b
    Example:
      arena rate games.pgn
      arena games tournaments/demo.yaml --format jsonl | arena rate - --format csv
    """
    from arena.rating.leaderboard import rate

    name = "standard input" if str(file) == "-" else str(file)
    report = Report(printable(Path(name).stem), None, rate(_read(file, name)))
    text = render(report, format)
    # Files are UTF-8 whatever the terminal's encoding is.
    click.echo(text if format == "table" else text.encode(), nl=False)


def _read(file: Path, name: str) -> Tally:
    try:
        with nullcontext(sys.stdin.buffer) if str(file) == "-" else file.open("rb") as binary:
            tally, warnings = read_results(binary, name)
    except OSError as error:
        raise SettingError(f"cannot read {name}: {error.strerror}") from None
    for warning in warnings:
        warn(warning)
    return tally
