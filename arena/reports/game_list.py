"""The list of games that `arena games` prints."""

import json
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import islice

from arena.rating.result import VOID
from arena.referee.record import Record
from arena.reports.table import Cell, csv_lines, terminal_table
from arena.store.metadata import TournamentMetadata

_MAX_TABLE_ROWS = 2000
"""The rows in one table. A longer list has several, so that its first lines come at once and memory stays flat."""


def render_games(metadata: TournamentMetadata, records: Iterator[Record], format: str) -> Iterator[str]:
    """The list as `table`, `csv` or `jsonl`, in pieces that have their line ends."""
    if format == "jsonl":
        return (json.dumps(record.to_json()) + "\n" for record in records)
    return _csv(metadata, records) if format == "csv" else _tables(metadata, records)


def lost_by(bot: str, records: Iterable[Record]) -> Iterator[Record]:
    """The games in which `bot` forfeited, or another bot ranked above it."""
    for record in records:
        if any(seat.bot == bot and (seat.rank > 1 or seat.forfeit) for seat in record.players):
            yield record


def _tables(metadata: TournamentMetadata, records: Iterator[Record]) -> Iterator[str]:
    has_moves = not metadata.referee_program
    seats = [f"Seat {seat}" for seat in range(metadata.seats)]
    headers = ["Game", "Round", *seats, "Scores", "Winner", *["Moves"] * has_moves, "Forfeits"]
    align = f"lr{'l' * metadata.seats}rl{'r' * has_moves}l"
    rows = (_table_row(record, has_moves) for record in records)
    yield terminal_table(headers, islice(rows, _MAX_TABLE_ROWS), align) + "\n"
    while more := list(islice(rows, _MAX_TABLE_ROWS)):
        yield "\n" + terminal_table(headers, more, align) + "\n"


def _table_row(record: Record, has_moves: bool) -> list[Cell]:
    players = record.players
    first = [seat.bot for seat in players if seat.rank == 1 and not seat.forfeit]
    # A referee program may give only ranks, and a void game has neither.
    has_scores = has_moves or any(seat.score for seat in players)
    return [
        record.id,
        record.round,
        *(seat.bot for seat in players),
        " : ".join(f"{seat.score:.15g}" for seat in players) if has_scores else None,
        "(void)" if record.void else first[0] if len(first) == 1 else "(draw)" if first else "(nobody)",
        *[len(record.moves)] * has_moves,
        ", ".join(f"{seat.bot} ({seat.forfeit.reason})" for seat in players if seat.forfeit),
    ]


def _csv(metadata: TournamentMetadata, records: Iterator[Record]) -> Iterator[str]:
    seats = [f"{column}_{seat}" for seat in range(metadata.seats) for column in ("bot", "score", "rank", "forfeit")]
    headers = ["id", "round", *seats, "moves", *(f"option_{name}" for name in metadata.settings), "moves_id"]
    return csv_lines(headers, (_csv_row(metadata, record) for record in records))


def _csv_row(metadata: TournamentMetadata, record: Record) -> list[Cell]:
    row: list[Cell] = [record.id, record.round]
    for seat in record.players:
        reason = seat.forfeit.reason if seat.forfeit else None
        row += [seat.bot, None, None, VOID] if record.void else [seat.bot, seat.score, seat.rank, reason]
    options = [record.options.get(name) for name in metadata.settings]
    row += [len(record.moves), *(" ".join(map(str, one)) if isinstance(one, list) else one for one in options)]
    return [*row, _moves_id(record)]


def _moves_id(record: Record) -> str | None:
    """The same for games with the same moves, so that `arena rate` can find repeats. A spreadsheet keeps it as text."""
    moves = " ".join(move.move for move in record.moves)
    return f"m{blake2b(moves.encode(errors='surrogatepass'), digest_size=8).hexdigest()}" if moves else None
