"""Reads what is whole in a damaged store, without changing it."""

import shutil
import sqlite3
import tempfile
import warnings
from ast import literal_eval
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from arena.store.checksums import CREATE_TABLE, CheckedTable, Row, checksum
from arena.store.database import FILE, NotAStore, open_to_read, translate_errors, write_schema

_PAGE_COUNT = slice(28, 32)
"""Where SQLite's header counts the pages. With 0 there, it goes by the size of the file."""


class Salvage:
    """A store that may be damaged. `lost` has, for each table that was read, the keys known to be missing."""

    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self.lost: dict[CheckedTable, list[Any]] = {}
        self.unchecked: set[tuple[CheckedTable, Any]] = set()
        """The rows that were given with no checksum to vouch for them."""
        self._path = path
        self._database = database

    def rows(self, table: CheckedTable) -> Iterator[Row]:
        """Each row that matches its checksum, or has a copy that does, or never had one."""
        stored = self._read(f"SELECT key, checksum, copy FROM checksums WHERE kind = {table.kind} ORDER BY key")
        missing = {key: (total, copy) for key, total, copy in stored if type(key) in (int, str) and type(total) is int}
        known, others = set(missing), {}
        for row in self._read(f"SELECT * FROM {table.name} ORDER BY {table.key}"):
            if row[0] not in known:
                others[row[0]] = checksum(row)
            elif row[0] in missing and (checksum(row) == missing[row[0]][0] or ascii(row) == missing[row[0]][1]):
                del missing[row[0]]
                yield row
        # A row with no checksum may be a missing one under a damaged key, or may be whole and have lost its checksum.
        orphans = {total: key for key, (total, _) in missing.items()}
        for key, total in others.items():
            if (total in orphans or not orphans) and (found := self.row(table, key)):
                if total in orphans:
                    missing.pop(orphans[total], None)
                else:
                    self.unchecked.add((table, key))
                yield found
        # A scan ends at the first damaged page, and a search by key gets past it.
        for key, (total, copy) in list(missing.items()):
            rows = (self.row(table, key), _parse(copy))
            if found := next((row for row in rows if row and row[0] == key and checksum(row) == total), None):
                del missing[key]
                yield found
        self.lost[table] = list(missing)

    def row(self, table: CheckedTable, key: object) -> Row | None:
        with suppress(NotAStore), translate_errors(self._path):
            row: Row | None = self._database.execute(
                f"SELECT * FROM {table.name} WHERE {table.key} = ?", (key,)
            ).fetchone()
            return row
        return None

    def _read(self, query: str) -> Iterator[Row]:
        """The rows of an ordered query up to the first damage, and then from the other end."""
        for order in ("", " DESC"):
            with suppress(NotAStore), translate_errors(self._path):
                yield from self._database.execute(query + order)
                return


@contextmanager
def open_salvage(path: Path) -> Iterator[Salvage]:
    with ExitStack() as stack:
        try:
            database = open_to_read(path)
        except NotAStore:
            copy = Path(stack.enter_context(tempfile.TemporaryDirectory()), FILE)
            _copy_with_new_schema(path, copy)
            database = sqlite3.connect(copy)
        with closing(database):
            # Text that is not UTF-8 then fails its checksum, and does not end the scan.
            database.text_factory = lambda text: text.decode(errors="replace")
            yield Salvage(path, database)


def _copy_with_new_schema(path: Path, copy: Path) -> None:
    """Copy a store with the first page of an empty one, which has the header and the schema.

    Tables begin at the same pages in every store, but for the checksums of one that the first release began.
    """
    with translate_errors(copy), closing(sqlite3.connect(copy)) as empty:
        write_schema(empty)
        empty.execute(CREATE_TABLE)
        (page_size,) = empty.execute("PRAGMA page_size").fetchone()
    page = bytearray(copy.read_bytes()[:page_size])
    page[_PAGE_COUNT] = bytes(4)
    shutil.copyfile(path, copy)
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{path}-wal", f"{copy}-wal")
    with copy.open("r+b") as file:
        file.write(page)


def _parse(copy: Any) -> Row | None:
    with suppress(ValueError, SyntaxError, TypeError), warnings.catch_warnings(action="ignore"):
        if isinstance(row := literal_eval(copy), tuple):
            return row
    return None
