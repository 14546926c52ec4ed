"""Games and moves as flat rows of text, numbers and None."""

import json
from collections.abc import Iterator
from typing import Any, TypeAlias

from arena.rating.result import VOID
from arena.referee.record import Record

Row: TypeAlias = dict[str, Any]


def game_row(record: Record) -> Row:
    """The columns of `arena games --format csv`, with the winner, the ending and the versions."""
    row: Row = {"id": record.id, "round": record.round}
    for number in range(len(record.players)):
        row |= {f"{column}_{number}": value for column, value in seat_row(record, number).items()}
    first = [seat.bot for seat in record.players if seat.rank == 1 and not (seat.forfeit or record.void)]
    row["winner"] = first[0] if len(first) == 1 else None
    row["termination"] = record.termination or None
    row["moves"] = len(record.moves)
    row |= {f"data_{name}": value for name, value in record.data.test_data.items()}
    return row | {f"option_{name}": _flat(value) for name, value in record.options.items()}


def seat_row(record: Record, number: int) -> Row:
    seat = record.players[number]
    data = record.data.player_data[number] if record.data.player_data else {}
    return {
        "bot": seat.bot,
        "score": None if record.void else seat.score,
        "rank": None if record.void else seat.rank,
        "forfeit": VOID if record.void else seat.forfeit.reason if seat.forfeit else None,
        "version": record.versions[number] if record.versions else None,
    } | {f"data_{name}": value for name, value in data.items()}


def move_rows(record: Record) -> Iterator[Row]:
    for number, move in enumerate(record.moves, 1):
        yield {
            "id": record.id,
            "round": record.round,
            "number": number,
            "seat": move.seat,
            "bot": record.players[move.seat].bot,
            "move": move.move,
            "ms": move.ms,
            "comment": move.comment,
        }


def _flat(value: object) -> object:
    if isinstance(value, list | tuple):
        return " ".join(map(str, value))
    return json.dumps(value) if isinstance(value, dict) else value
