"""Notices damage to a store. A reader checks what it reads, and a run checks everything before it adds to it."""

import json
import sqlite3
import struct
import zlib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from arena.rating.result import VOID
from arena.store.checksums import (
    BOTS,
    FACTS,
    GAMES,
    LEAGUE,
    RECORDS,
    SUBMISSIONS,
    WAVES,
    CheckedTable,
    Row,
    damaged_keys,
    has_checksums,
    unchecked,
)
from arena.store.codec import unpack_record, unpack_result
from arena.store.database import NotAStore, read_value, translate_errors, unpack_seating
from arena.store.metadata import TournamentMetadata
from arena.text import quoted, shorten

DECODING_ERRORS = (ValueError, TypeError, LookupError, AttributeError, OverflowError, struct.error, zlib.error)
"""What the damaged bytes of a row that has no checksum can raise."""


def check_store(path: Path, database: sqlite3.Connection) -> None:
    """Raise NotAStore for any damage. It reads the whole file."""
    with translate_errors(path):
        for table in (FACTS, BOTS, GAMES, RECORDS, WAVES):
            check_rows(path, database, table)
        check_league(path, database)
        _check_structure(path, database, "integrity_check", "SQLite's own tables")
        read_metadata(path, database)
        _check_unchecked_rows(path, database)


def check_league(path: Path, database: sqlite3.Connection) -> None:
    for table in (SUBMISSIONS, LEAGUE):
        check_table(path, database, table)
        with translate_errors(path):
            # Of a row with no checksum, all that can be asked is that its text decodes.
            for _ in database.execute(f"SELECT * FROM {table.name} t WHERE {_lacks_checksum(database, table)}"):
                pass


def check_table(path: Path, database: sqlite3.Connection, table: CheckedTable) -> None:
    check_rows(path, database, table)
    # Matching the index of the games against them is slow, and only a run depends on it.
    pragma = "quick_check" if table is GAMES else "integrity_check"
    _check_structure(path, database, f"{pragma}({table.name})", f"the table of {table.name}")


def check_rows(
    path: Path, database: sqlite3.Connection, table: CheckedTable, between: tuple[Any, Any] | None = None
) -> None:
    with translate_errors(path):
        for key in damaged_keys(database, table, between):
            raise NotAStore(path, f"{describe(table, key)} is missing or changed")


def read_metadata(path: Path, database: sqlite3.Connection) -> TournamentMetadata:
    check_table(path, database, FACTS)
    try:
        return metadata_of({key: read_value(database, key) for key in ("info", "seed", "seed drawn")})
    except DECODING_ERRORS as error:
        raise NotAStore(path, "the tournament's settings cannot be read") from error


def metadata_of(facts: dict[str, Any]) -> TournamentMetadata:
    """Raise one of DECODING_ERRORS unless these facts are enough to continue a tournament."""
    int(facts["seed"]), int(facts["seed drawn"])
    return TournamentMetadata.from_json(facts["info"])


def describe(table: CheckedTable, key: object) -> str:
    return f"{table.noun} {key if isinstance(key, int) else quoted(str(key))}"


def is_consistent(game: Row, record: object, bots: Collection[int]) -> bool:
    """Whether a game can be read and agrees with its record: all that can be asked of one with no checksums."""
    try:
        _, id, round, seating, summary, forfeits, aside = game
        numbers = unpack_seating(seating)
        names = ("",) * len(numbers)
        result = unpack_result(id.hex(), round, names, summary, forfeits)
        whole = unpack_record(id.hex(), round, names, record)  # type: ignore[arg-type]
        seats = whole.players
        return (
            all(number in bots for number in numbers)
            and (len(id), type(round), aside in (0, 1)) == (8, int, True)
            and [(seat.rank, float(seat.score)) for seat in seats]
            == list(zip(result.ranks, result.scores or (), strict=True))
            and [VOID if whole.void else seat.forfeit and seat.forfeit.reason for seat in seats]
            == list(result.forfeits or [None] * len(seats))
        )
    except DECODING_ERRORS:
        return False


def is_wave(groups: Any) -> bool:
    try:
        return all(isinstance(name, str) for group in json.loads(groups) for name in group)
    except DECODING_ERRORS:
        return False


def _lacks_checksum(database: sqlite3.Connection, table: CheckedTable) -> str:
    return unchecked(table) if has_checksums(database) else "1"


def _check_structure(path: Path, database: sqlite3.Connection, pragma: str, what: str) -> None:
    with translate_errors(path):
        finding = database.execute(f"PRAGMA {pragma}").fetchall()[0][0]
    if finding != "ok":
        raise NotAStore(path, f"in {what}, {shorten(finding.splitlines()[-1], 120)}")


def _check_unchecked_rows(path: Path, database: sqlite3.Connection) -> None:
    """Decode the games and waves that the first release stored, before they are given checksums."""
    games, waves = _lacks_checksum(database, GAMES), _lacks_checksum(database, WAVES)
    bots = {row[0] for row in database.execute(f"SELECT * FROM {BOTS.name}")}
    query = f"SELECT t.*, (SELECT record FROM {RECORDS.name} r WHERE r.number = t.number) FROM games t WHERE {games}"
    for row in database.execute(query):
        if not is_consistent(row[:-1], row[-1], bots):
            raise NotAStore(path, f"{describe(GAMES, row[0])} does not agree with its record")
    for number, groups in database.execute(f"SELECT * FROM waves t WHERE {waves}"):
        if not is_wave(groups):
            raise NotAStore(path, f"{describe(WAVES, number)} cannot be read")
