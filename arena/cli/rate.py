"""`arena rate`: a leaderboard for results from elsewhere."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

import click

from arena.cli._flags import format_flag, read_flag, warn
from arena.errors import SettingError
from arena.rating.rankings import DEFAULT_RANKING, RANKINGS
from arena.rating.readers.files import read_results
from arena.reports.render import OUTPUT_FORMATS, render
from arena.reports.report import Report
from arena.text import counted, did_you_mean, printable, quoted


def _parse_anchor(text: str) -> dict[str, float]:
    from arena.config.ranking import parse_elo

    bot, _, elo = text.rpartition("=")
    if not bot.strip():
        raise ValueError(f"must be a bot and its Elo, such as greedy=1500, not {quoted(text)}")
    try:
        return {bot.strip(): parse_elo(elo)}
    except ValueError as error:
        raise ValueError(f"cannot be used: {error}") from None


@click.command()
@click.argument(
    "files",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path),
)
@click.option(
    "--rank-by",
    type=click.Choice(RANKINGS, case_sensitive=False),
    default=DEFAULT_RANKING,
    show_default=True,
    help="What orders the standings.",
)
@click.option("--anchor", metavar="BOT=ELO", callback=read_flag(_parse_anchor), help="Show Elo, with this bot's fixed.")
@format_flag(*OUTPUT_FORMATS)
def command(files: tuple[Path, ...], rank_by: str, anchor: dict[str, float] | None, format: str) -> None:
    """Rate the games in every FILE together. Each is JSON Lines, PGN or CSV. For standard input, FILE is -.

    \b
    A line of JSON needs no more than this:
      {"players": [{"bot": "a", "rank": 1}, {"bot": "b", "rank": 2}]}
    CSV needs headings, such as `winner,loser` or `white,black,result`.

    Unfinished games are skipped and counted.

    \b
    Example:
      arena rate games.pgn
      arena rate monday.csv tuesday.csv --rank-by points
      arena games tournaments/demo.yaml --format jsonl | arena rate - --format csv
    """
    from arena.rating.leaderboard import rate

    files = _distinct(files)
    tally, warnings = read_results(_opened(files))
    for warning in warnings:
        warn(warning)
    for bot in (anchor or {}).keys() - tally.totals.keys():
        raise SettingError(f"--anchor names {quoted(bot)}, but no bot has that name{did_you_mean(bot, tally.totals)}")
    title = printable(Path(_name(files[0])).stem) if len(files) == 1 else counted(len(files), "file")
    text = render(Report(title, None, rate(tally, rank_by=rank_by, anchor=anchor)), format)
    # Files are UTF-8 whatever the terminal's encoding is.
    click.echo(text if format == "table" else text.encode(), nl=False)


def _name(file: Path) -> str:
    return "standard input" if str(file) == "-" else str(file)


def _distinct(files: Sequence[Path]) -> tuple[Path, ...]:
    """Each file once, since games that are read twice would make the ratings look surer than they are."""
    by_path: dict[str, Path] = {}
    for file in files:
        if (path := os.path.realpath(file)) in by_path:
            warn(f"{_name(file)} is given twice, and read once")
        by_path.setdefault(path, file)
    return tuple(by_path.values())


def _opened(files: Sequence[Path]) -> Iterator[tuple[BinaryIO, str]]:
    for file in files:
        try:
            opened = nullcontext(sys.stdin.buffer) if str(file) == "-" else file.open("rb")
        except OSError as error:
            raise SettingError(f"cannot read {_name(file)}: {error.strerror}") from None
        with opened as binary:
            yield binary, _name(file)
