"""Begins a store, and for `--fresh` moves the old results aside. A kill at any moment leaves one whole store."""

import os
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from arena.store.database import FILE, NotAStore, create, open_to_write, translate_errors, write_fact
from arena.store.metadata import TournamentMetadata

_SIDE_FILES = (f"{FILE}-wal", f"{FILE}-shm")
_REPORTS = ("leaderboard.md", "leaderboard.csv", "leaderboard.json", "index.html")


def create_store(folder: Path, metadata: TournamentMetadata, seed: int, seed_drawn: bool) -> Path | None:
    """Put an empty store in `folder`, with the league of the old one, if any. Return where that one went."""
    path, draft = folder / FILE, folder / f".{FILE}.new"
    aside = None
    try:
        create(draft)
        with translate_errors(path), closing(sqlite3.connect(draft)) as database:
            database.execute("PRAGMA journal_mode = MEMORY")
            write_fact(database, "info", metadata.to_json())
            write_fact(database, "seed", str(seed))
            write_fact(database, "seed drawn", str(int(seed_drawn)))
            if path.exists():
                with suppress(NotAStore):
                    _copy_league(path, database)
            database.commit()
        if path.exists():
            aside = _move_aside(folder)
        for name in _SIDE_FILES:
            (folder / name).unlink(missing_ok=True)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return aside


def _copy_league(path: Path, new: sqlite3.Connection) -> None:
    with translate_errors(path), closing(open_to_write(path)) as old:
        # The file alone must hold every game, since it is parted from its log for a moment.
        old.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        new.executemany(
            "INSERT INTO submissions VALUES (?, ?, ?, ?, ?, ?, ?)", old.execute("SELECT * FROM submissions")
        )
        new.executemany("INSERT INTO league VALUES (?, ?)", old.execute("SELECT * FROM league"))


def _move_aside(folder: Path) -> Path:
    stamp = time.strftime("earlier-%Y%m%d-%H%M%S")
    names = (stamp if number == 1 else f"{stamp}-{number}" for number in count(1))
    aside = next(folder / name for name in names if not (folder / name).exists())
    aside.mkdir()
    try:
        # A second name, and not a move, so that the folder is never without its submitted bots.
        os.link(folder / FILE, aside / FILE)
    except OSError:
        shutil.copy2(folder / FILE, aside / FILE)
    for name in (*_SIDE_FILES, *_REPORTS):
        with suppress(FileNotFoundError):
            (folder / name).rename(aside / name)
    return aside
