"""Opens `results.db`, checks its format, and explains SQLite's failures to the organiser."""

import os
import shlex
import sqlite3
import struct
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from arena import __version__
from arena.errors import MachineError, SettingError
from arena.store.checksums import CREATE_TABLE, CREATE_TRIGGERS, FACTS, add_checksums
from arena.store.file_system import cannot_lock, file_system_of, is_remote
from arena.text import shorten

FILE = "results.db"
FORMAT = 2
"""Format 1 has the same tables, and all that it holds is valid in this one. So only its header is migrated."""
_APPLICATION = int.from_bytes(b"Arna")
_BUSY_TIMEOUT = 30
_MAX_LIKELY_FORMAT = 99
_DAMAGE = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_TOOBIG)
_NO_LOCKS = (
    sqlite3.SQLITE_IOERR_LOCK,
    sqlite3.SQLITE_IOERR_RDLOCK,
    sqlite3.SQLITE_IOERR_SHMMAP,
    sqlite3.SQLITE_PROTOCOL,
)


class NotAStore(SettingError):
    """A `results.db` that is damaged, or that Arena did not write. `damage` says what was noticed."""

    def __init__(self, path: Path, damage: str) -> None:
        self.damage = damage
        super().__init__(
            f"{path} is damaged, or is not Arena's: {damage}. `arena doctor {shlex.quote(str(path.parent))} --repair` "
            "saves the games and submitted bots that are whole, and the next run plays the other games again. "
            "Or restore a copy, or run `arena tournament --fresh`, which moves it aside."
        )


@contextmanager
def translate_errors(path: Path) -> Iterator[None]:
    """Raise what goes wrong with the file or the disk as an ArenaError."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise NotAStore(path, "its schema cannot be read") from error
    except sqlite3.DatabaseError as error:
        extended = getattr(error, "sqlite_errorcode", 0)
        code = extended & 0xFF
        if not code and isinstance(error, sqlite3.OperationalError):
            raise NotAStore(path, "some of its text is not UTF-8") from error
        # One byte of the header makes a file read-only.
        if code in _DAMAGE or (extended == sqlite3.SQLITE_READONLY and _is_writable(path)):
            raise NotAStore(path, shorten(str(error), 120)) from error
        if extended in _NO_LOCKS:
            raise MachineError(f"{cannot_lock(path.parent, error)} The stored games are safe.") from error
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise MachineError(
                f"{path}: the disk is full or failing ({error}). The stored games are safe: "
                "make room, and run again to continue."
            ) from error
        raise MachineError(f"{path}: {error}. The stored games are safe.") from error


def _is_writable(path: Path) -> bool:
    """Whether this user may change a store, with the files that SQLite keeps beside it."""
    side_files = filter(os.path.exists, (f"{path}-wal", f"{path}-shm"))
    return all(os.access(one, os.W_OK) for one in (str(path), str(path.parent), *side_files))


def write_schema(database: sqlite3.Connection) -> None:
    schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
    database.executescript(
        f"PRAGMA page_size = 4096; BEGIN; PRAGMA application_id = {_APPLICATION}; PRAGMA user_version = {FORMAT}; "
        f"{schema} COMMIT;"
    )


def migrate(database: sqlite3.Connection) -> None:
    """Bring a store up to FORMAT, in the transaction that is open. An earlier release then refuses it untouched."""
    if database.execute("PRAGMA user_version").fetchone() != (FORMAT,):
        database.execute(f"PRAGMA user_version = {FORMAT}")


def open_to_write(path: Path) -> sqlite3.Connection:
    """Open a store with a write-ahead log, so that readers never block the run and a kill loses no commit.

    On a remote file system it has a rollback journal, which is slower and needs no shared memory.
    """
    with translate_errors(path):
        if not is_remote(file_system_of(path.parent)):
            return _open(path, "mode=rw", after="PRAGMA synchronous = NORMAL; PRAGMA journal_mode = WAL")
        journal = "PRAGMA journal_mode = DELETE"
        try:
            return _open(path, "mode=rw", after=journal)
        except sqlite3.OperationalError:
            # It was begun on a local disk. A connection that has the file to itself can read the log without sharing.
            _open(path, "mode=rw", before="PRAGMA locking_mode = EXCLUSIVE", after=journal).close()
            return _open(path, "mode=rw")


def open_to_read(path: Path) -> sqlite3.Connection:
    """Open a store for reading. This works beside a run, in a read-only folder and on a full disk."""
    if not os.access(path, os.R_OK):
        raise SettingError(f"{path} may not be read by this user. Check its permissions.")
    log = path.with_name(path.name + "-wal")
    with translate_errors(path):
        try:
            # Unlike a read-only connection, this one takes SQLite's side files away if it is the last to close.
            return _open(path, "mode=rw", after="PRAGMA query_only = 1")
        except sqlite3.OperationalError as error:
            if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
                raise
            # The log's shared index cannot be made, so no run is writing.
            if log.exists() and log.stat().st_size:
                return _open(path, "mode=ro&vfs=unix-none", before="PRAGMA locking_mode = EXCLUSIVE")
            return _open(path, "immutable=1")


def open_untouched(path: Path) -> sqlite3.Connection:
    """Open a store for reading, and change no byte of it, even where a killed run has left its log."""
    if os.access(path, os.R_OK) and os.path.exists(f"{path}-wal"):
        for how in ("mode=ro&readonly_shm=1", "mode=ro"):
            with translate_errors(path), suppress(sqlite3.OperationalError):
                return _open(path, how)
    return open_to_read(path)


def checkpoint(database: sqlite3.Connection) -> None:
    """Copy the write-ahead log into `results.db`, as far as readers allow, so that the file alone is up to date."""
    with suppress(sqlite3.OperationalError):  # On a full disk, what was committed is still safe in the log.
        database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def _open(path: Path, how: str, before: str = "", after: str = "") -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?{how}"
    database = sqlite3.connect(address, timeout=_BUSY_TIMEOUT, uri=True, check_same_thread=False)
    try:
        database.executescript(f"PRAGMA cell_size_check = ON; {before}")
        _check_format(path, database)
        database.executescript(after)
    except BaseException:
        database.close()
        raise
    return database


def _check_format(path: Path, database: sqlite3.Connection) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if FORMAT < version <= _MAX_LIKELY_FORMAT:
        raise SettingError(
            f"{path} was written by a newer Arena (format {version}; Arena {__version__} reads up to {FORMAT}). "
            "Upgrade Arena. The file has not been changed. If no newer Arena has used it, its header is damaged: "
            f"restore a copy, or run `PRAGMA user_version = {FORMAT}` on it in SQLite."
        )
    if database.execute("PRAGMA application_id").fetchone() != (_APPLICATION,):
        raise NotAStore(path, "its header does not name Arena")
    if not 1 <= version <= FORMAT:
        raise NotAStore(path, f"its header gives the format {version}, which is damage or a far newer Arena")
    found = {sql for (sql,) in database.execute("SELECT sql FROM sqlite_master")}
    additions = {CREATE_TABLE, *CREATE_TRIGGERS}
    if not (found >= _tables() and (found >= additions or found.isdisjoint(additions))):
        raise NotAStore(path, "its tables are not those of Arena")


@cache
def _tables() -> set[str]:
    with closing(sqlite3.connect(":memory:")) as database:
        write_schema(database)
        return {sql for (sql,) in database.execute("SELECT sql FROM sqlite_master WHERE type = 'table'")}


def read_value(database: sqlite3.Connection, key: str) -> str | None:
    row = database.execute("SELECT value FROM facts WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def write_value(database: sqlite3.Connection, key: str, value: str) -> None:
    database.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", (key, value))
    add_checksums(database, FACTS)


def pack_seating(numbers: Sequence[int]) -> bytes:
    return struct.pack(f"<{len(numbers)}I", *numbers)


def unpack_seating(seating: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(seating) // 4}I", seating)
