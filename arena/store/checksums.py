"""A checksum for each row of the store, since SQLite notices damage only to its own structure.

They are kept in a table that any reader of format 1 may ignore. Triggers drop the checksum of a row that SQL changes,
so a change by the first release or by hand is never taken for damage: the row is unchecked until a run adds another.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias
from zlib import crc32

Row: TypeAlias = tuple[Any, ...]
_PAGE_ROWS = 1024


class CheckedTable(NamedTuple):
    """A table of the store, whose `key` is its first column. `kind` stands for it among the checksums."""

    kind: int
    name: str
    key: str
    noun: str
    copied: str = "0"
    """The condition for a row to have a spare copy: one that is small, and that no game could be played again for."""


FACTS = CheckedTable(1, "facts", "key", "the tournament's fact", copied="1")
BOTS = CheckedTable(2, "bots", "number", "the name of bot number", copied="1")
GAMES = CheckedTable(3, "games", "number", "the result of game number", copied="aside")
RECORDS = CheckedTable(4, "records", "number", "the record of game number")
WAVES = CheckedTable(5, "waves", "number", "wave of pairings number", copied="1")
SUBMISSIONS = CheckedTable(6, "submissions", "name", "the submitted bot")
LEAGUE = CheckedTable(7, "league", "key", "the league's setting", copied="1")
TABLES = (FACTS, BOTS, GAMES, RECORDS, WAVES, SUBMISSIONS, LEAGUE)

# This text is part of the format: a store whose schema differs from it is damaged.
CREATE_TABLE = "CREATE TABLE checksums (kind, key, checksum, copy, PRIMARY KEY (kind, key)) WITHOUT ROWID"
CREATE_TRIGGERS = [
    f"CREATE TRIGGER {table.name}_{event.lower()} AFTER {event} ON {table.name} "
    f"BEGIN DELETE FROM checksums WHERE kind = {table.kind} AND key = +{row}.{table.key}; END"
    for table in TABLES
    for event, row in (("INSERT", "new"), ("UPDATE", "old"), ("DELETE", "old"))
    if event != "INSERT" or table not in (GAMES, RECORDS)
]


def checksum(row: Row) -> int:
    total = 0
    for value in row:
        total = crc32(value if type(value) is bytes else ascii(value).encode(), total)
    return total


def has_checksums(database: sqlite3.Connection) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = 'checksums'").fetchone())


def create_checksums(database: sqlite3.Connection) -> None:
    for statement in (CREATE_TABLE, *CREATE_TRIGGERS):
        database.execute(statement)


def unchecked(table: CheckedTable) -> str:
    """The condition for a row of `table`, called `t`, to have no checksum."""
    return f"NOT EXISTS (SELECT 1 FROM checksums c WHERE c.kind = {table.kind} AND c.key = +t.{table.key})"


def add_checksums(database: sqlite3.Connection, table: CheckedTable, after: int = 0) -> None:
    """Give one to each row that has none, past the number `after`. Call it in the transaction that wrote them."""
    if has_checksums(database):
        rows = database.execute(
            f"SELECT {table.copied}, * FROM {table.name} t WHERE {table.key} > ? AND {unchecked(table)}",
            (after if table.key == "number" else "",),
        )
        new = ((table.kind, row[1], checksum(row[1:]), ascii(row[1:]) if row[0] else None) for row in rows)
        database.executemany("INSERT INTO checksums VALUES (?, ?, ?, ?)", new)


def damaged_keys(
    database: sqlite3.Connection, table: CheckedTable, between: tuple[Any, Any] | None = None
) -> Iterator[Any]:
    """The keys of the rows that are missing or do not match their checksums: of all, or from one key to another."""
    if not has_checksums(database):
        return
    first, last = between or (0, b"")  # SQLite sorts numbers before text, and text before bytes.
    query = (
        f"SELECT c.key, c.checksum, t.* FROM checksums c LEFT JOIN {table.name} t ON t.{table.key} = c.key "
        f"WHERE c.kind = {table.kind} AND c.key {{}} ? AND c.key <= ? ORDER BY c.key LIMIT {_PAGE_ROWS}"
    )
    # A page at a time, so that the writer never waits for long.
    comparison = ">="
    while True:
        rows: Iterable[Row] = database.execute(query.format(comparison), (first, last))
        count = 0
        for row in rows:
            count, first = count + 1, row[0]
            if checksum(row[2:]) != row[1]:
                yield first
        if count < _PAGE_ROWS:
            return
        comparison = ">"
