"""Opens `results.db`, checks its format, and explains SQLite's failures to the organiser."""

import os
import sqlite3
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from arena import __version__
from arena.errors import MachineError, SettingError

FILE = "results.db"
FORMAT = 1
_APPLICATION = int.from_bytes(b"Arna")
_BUSY_TIMEOUT = 30


class NotAStore(SettingError):
    """A `results.db` that is damaged, or that Arena did not write."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is damaged, or is not Arena's. Restore a copy, or run `arena tournament --fresh`, "
            "which moves it aside."
        )


@contextmanager
def translate_errors(path: Path) -> Iterator[None]:
    """Raise what goes wrong with the file or the disk as an ArenaError."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise NotAStore(path) from error
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise MachineError(
                f"{path}: the disk is full or failing ({error}). The stored games are safe: "
                "make room, and run again to continue."
            ) from error
        raise MachineError(f"{path}: {error}. The stored games are safe.") from error


def write_schema(database: sqlite3.Connection) -> None:
    schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
    database.executescript(
        f"BEGIN; PRAGMA application_id = {_APPLICATION}; PRAGMA user_version = {FORMAT}; {schema} COMMIT;"
    )


def open_to_write(path: Path) -> sqlite3.Connection:
    """Open a store with a write-ahead log, so that readers never block the run and a kill loses no commit."""
    with translate_errors(path):
        return _open(path, "mode=rw", after="PRAGMA synchronous = NORMAL; PRAGMA journal_mode = WAL")


def open_to_read(path: Path) -> sqlite3.Connection:
    """Open a store for reading. This works beside a run, in a read-only folder and on a full disk."""
    if not os.access(path, os.R_OK):
        raise SettingError(f"{path} may not be read by this user. Check its permissions.")
    log = path.with_name(path.name + "-wal")
    with translate_errors(path):
        try:
            # Unlike a read-only connection, this one takes SQLite's side files away if it is the last to close.
            return _open(path, "mode=rw", after="PRAGMA query_only = 1")
        except sqlite3.OperationalError:
            # The log's shared index cannot be made, so no run is writing.
            if log.exists() and log.stat().st_size:
                return _open(path, "mode=ro&vfs=unix-none", before="PRAGMA locking_mode = EXCLUSIVE")
            return _open(path, "immutable=1")


def _open(path: Path, how: str, before: str = "", after: str = "") -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?{how}"
    database = sqlite3.connect(address, timeout=_BUSY_TIMEOUT, uri=True, check_same_thread=False)
    try:
        database.executescript(before)
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise SettingError(
                f"{path} was written by a newer Arena (format {version}; Arena {__version__} reads up to {FORMAT}). "
                "Upgrade Arena. The file has not been changed."
            )
        if database.execute("PRAGMA application_id").fetchone() != (_APPLICATION,):
            raise NotAStore(path)
        database.executescript(after)
    except BaseException:
        database.close()
        raise
    return database


def read_value(database: sqlite3.Connection, key: str) -> str | None:
    row = database.execute("SELECT value FROM facts WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def write_value(database: sqlite3.Connection, key: str, value: str) -> None:
    database.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", (key, value))


def pack_seating(numbers: Sequence[int]) -> bytes:
    return struct.pack(f"<{len(numbers)}I", *numbers)


def unpack_seating(seating: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(seating) // 4}I", seating)
