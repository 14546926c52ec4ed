"""`arena games`: list the games that count."""

import json
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import click

from arena.config.load import output_folder
from arena.referee.record import Record
from arena.reports.table import Cell, csv_lines, terminal_table
from arena.store.metadata import TournamentMetadata
from arena.store.reader import open_results

_PAGE = 2000
"""A longer table is printed in parts, so that the first lines come at once and memory stays flat."""


@click.command()
@click.argument("results", type=click.Path(path_type=Path))
@click.option("--bot", metavar="NAME", help="Only the games of this bot.")
@click.option("--forfeits", is_flag=True, help="Only the games in which a bot forfeited.")
@click.option("--format", "form", type=click.Choice(["table", "csv", "jsonl"], case_sensitive=False), default="table")
def command(results: Path, bot: str | None, forfeits: bool, form: str) -> None:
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
        lines = {"table": _table, "csv": _csv, "jsonl": _jsonl}[form]
        sys.stdout.writelines(lines(stored.metadata, stored.records(bot, forfeits)))


def _table(metadata: TournamentMetadata, records: Iterator[Record]) -> Iterator[str]:
    seats = [f"Seat {seat}" for seat in range(metadata.seats)]
    headers = ["Game", "Round", *seats, "Scores", "Winner", "Moves", "Forfeits"]
    align = f"lr{'l' * metadata.seats}rlrl"
    rows = map(_table_row, records)
    yield terminal_table(headers, islice(rows, _PAGE), align) + "\n"
    while page := list(islice(rows, _PAGE)):
        yield "\n" + terminal_table(headers, page, align) + "\n"


def _table_row(record: Record) -> list[Cell]:
    players = record.players
    first = [seat.bot for seat in players if seat.rank == 1 and not seat.forfeit]
    return [
        record.id,
        record.round,
        *(seat.bot for seat in players),
        " : ".join(f"{seat.score:.15g}" for seat in players),
        first[0] if len(first) == 1 else "(draw)" if first else "(nobody)",
        len(record.moves),
        ", ".join(f"{seat.bot} ({seat.forfeit.reason})" for seat in players if seat.forfeit),
    ]


def _csv(metadata: TournamentMetadata, records: Iterator[Record]) -> Iterator[str]:
    seats = [f"{column}_{seat}" for seat in range(metadata.seats) for column in ("bot", "score", "rank", "forfeit")]
    headers = ["id", "round", *seats, "moves", *(f"option_{name}" for name in metadata.settings)]
    return csv_lines(headers, (_csv_row(metadata, record) for record in records))


def _csv_row(metadata: TournamentMetadata, record: Record) -> list[Cell]:
    row: list[Cell] = [record.id, record.round]
    for seat in record.players:
        row += [seat.bot, seat.score, seat.rank, seat.forfeit.reason if seat.forfeit else None]
    options = [record.options.get(name) for name in metadata.settings]
    return [*row, len(record.moves), *(" ".join(map(str, one)) if isinstance(one, list) else one for one in options)]


def _jsonl(metadata: TournamentMetadata, records: Iterator[Record]) -> Iterator[str]:
    return (json.dumps(record.to_json()) + "\n" for record in records)
