"""Begins a store, and for `--fresh` moves the old results aside. A kill at any moment leaves one whole store."""

import logging
import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from arena.store.checksums import LEAGUE, SUBMISSIONS, TABLES, CheckedTable, Row, add_checksums, create_checksums
from arena.store.database import FILE, NotAStore, open_to_write, translate_errors, write_schema, write_value
from arena.store.integrity import describe
from arena.store.metadata import TournamentMetadata
from arena.store.salvage import open_salvage

_SIDE_FILES = (f"{FILE}-wal", f"{FILE}-shm", f"{FILE}-journal")
REPORTS = ("leaderboard.md", "leaderboard.csv", "leaderboard.json", "index.html")

log = logging.getLogger(__name__)


def create_store(folder: Path, metadata: TournamentMetadata, seed: int, seed_drawn: bool) -> Path | None:
    """Put an empty store in `folder`, with the league of the old one, if any. Return where that one went."""

    def fill(database: sqlite3.Connection) -> None:
        write_value(database, "info", metadata.to_json())
        write_value(database, "seed", str(seed))
        write_value(database, "seed drawn", str(int(seed_drawn)))
        if (folder / FILE).exists():
            with open_salvage(folder / FILE) as old:
                for table in (SUBMISSIONS, LEAGUE):
                    insert_rows(database, table, old.rows(table))
                    for key in old.lost[table]:
                        log.warning("%s was damaged, and is lost", describe(table, key))

    return replace_store(folder, fill)


def replace_store(folder: Path, fill: Callable[[sqlite3.Connection], None]) -> Path | None:
    """Make a store, have `fill` write its rows, and put it in `folder`. Return where the old one went, if any."""
    path, new_path = folder / FILE, folder / f".{FILE}.new"
    old_folder = None
    try:
        new_path.unlink(missing_ok=True)
        with translate_errors(path), closing(sqlite3.connect(new_path)) as database:
            database.execute("PRAGMA journal_mode = MEMORY")
            write_schema(database)
            database.execute("BEGIN")
            create_checksums(database)
            fill(database)
            for table in TABLES:
                add_checksums(database, table)
            database.commit()
        if path.exists():
            _empty_log(path)
            old_folder = _move_old_results(folder)
        for name in _SIDE_FILES:
            (folder / name).unlink(missing_ok=True)
        new_path.replace(path)
    finally:
        new_path.unlink(missing_ok=True)
    return old_folder


def insert_rows(database: sqlite3.Connection, table: CheckedTable, rows: Iterable[Row]) -> None:
    """Insert saved rows, but for any that the table's constraints refuse."""
    for row in rows:
        database.execute(f"INSERT OR IGNORE INTO {table.name} VALUES ({', '.join('?' * len(row))})", row)


def move_aside(folder: Path, names: Iterable[str]) -> Path | None:
    """Move a store, its reports and the files of `names` to a new folder, if there are any. Return that folder."""
    present = [name for name in names if (folder / name).exists()]
    if (folder / FILE).exists():
        _empty_log(folder / FILE)
        old_folder = _move_old_results(folder)
        (folder / FILE).unlink()
    elif present:
        old_folder = _new_earlier_folder(folder)
    else:
        return None
    for name in present:
        (folder / name).rename(old_folder / name)
    return old_folder


def _empty_log(path: Path) -> None:
    """Make the file alone hold every game, since it is without its write-ahead log for a moment when it moves."""
    with suppress(NotAStore), translate_errors(path), closing(open_to_write(path)) as old:
        old.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _new_earlier_folder(folder: Path) -> Path:
    stamp = time.strftime("earlier-%Y%m%d-%H%M%S")
    names = (stamp if number == 1 else f"{stamp}-{number}" for number in count(1))
    old_folder = next(folder / name for name in names if not (folder / name).exists())
    old_folder.mkdir()
    return old_folder


def _move_old_results(folder: Path) -> Path:
    old_folder = _new_earlier_folder(folder)
    try:
        # A second name, and not a move, so that the folder is never without its submitted bots.
        os.link(folder / FILE, old_folder / FILE)
    except OSError:
        shutil.copy2(folder / FILE, old_folder / FILE)
    for name in (*_SIDE_FILES, *REPORTS):
        with suppress(FileNotFoundError):
            (folder / name).rename(old_folder / name)
    return old_folder
