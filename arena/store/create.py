"""Begins a store, and for `--fresh` moves the old results aside. A kill at any moment leaves one whole store."""

import os
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from arena.store.database import FILE, NotAStore, open_to_write, translate_errors, write_schema, write_value
from arena.store.metadata import TournamentMetadata

_SIDE_FILES = (f"{FILE}-wal", f"{FILE}-shm")
_REPORTS = ("leaderboard.md", "leaderboard.csv", "leaderboard.json", "index.html")


def create_store(folder: Path, metadata: TournamentMetadata, seed: int, seed_drawn: bool) -> Path | None:
    """Put an empty store in `folder`, with the league of the old one, if any. Return where that one went."""
    path, new_path = folder / FILE, folder / f".{FILE}.new"
    old_folder = None
    try:
        new_path.unlink(missing_ok=True)
        with translate_errors(path), closing(sqlite3.connect(new_path)) as database:
            database.execute("PRAGMA journal_mode = MEMORY")
            write_schema(database)
            write_value(database, "info", metadata.to_json())
            write_value(database, "seed", str(seed))
            write_value(database, "seed drawn", str(int(seed_drawn)))
            if path.exists():
                with suppress(NotAStore):
                    _copy_league(path, database)
            database.commit()
        if path.exists():
            old_folder = _move_old_results(folder)
        for name in _SIDE_FILES:
            (folder / name).unlink(missing_ok=True)
        new_path.replace(path)
    finally:
        new_path.unlink(missing_ok=True)
    return old_folder


def _copy_league(path: Path, new: sqlite3.Connection) -> None:
    with translate_errors(path), closing(open_to_write(path)) as old:
        # The file alone must hold every game, since it is without its write-ahead log for a moment.
        old.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        new.executemany(
            "INSERT INTO submissions VALUES (?, ?, ?, ?, ?, ?, ?)", old.execute("SELECT * FROM submissions")
        )
        new.executemany("INSERT INTO league VALUES (?, ?)", old.execute("SELECT * FROM league"))


def _move_old_results(folder: Path) -> Path:
    stamp = time.strftime("earlier-%Y%m%d-%H%M%S")
    names = (stamp if number == 1 else f"{stamp}-{number}" for number in count(1))
    old_folder = next(folder / name for name in names if not (folder / name).exists())
    old_folder.mkdir()
    try:
        # A second name, and not a move, so that the folder is never without its submitted bots.
        os.link(folder / FILE, old_folder / FILE)
    except OSError:
        shutil.copy2(folder / FILE, old_folder / FILE)
    for name in (*_SIDE_FILES, *_REPORTS):
        with suppress(FileNotFoundError):
            (folder / name).rename(old_folder / name)
    return old_folder
