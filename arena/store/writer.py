"""The one writer of a tournament's games, which holds the folder's lock."""

import json
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.errors import MachineError
from arena.formats.interface import Groups
from arena.referee.record import Setup
from arena.store.checksums import BOTS, GAMES, RECORDS, TABLES, WAVES, add_checksums, create_checksums, has_checksums
from arena.store.codec import PackedGame
from arena.store.database import checkpoint, migrate, open_to_write, pack_seating, translate_errors, write_value
from arena.store.integrity import check_store
from arena.store.metadata import BotVersion, TournamentMetadata
from arena.store.reader import Results

_CHECKPOINT_SECONDS = 1


class Store:
    """Writes a tournament to `results.db`. Each method is one transaction. A damaged store is refused."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._database = open_to_write(path)
        self._bots: dict[tuple[str, str], int] = {}
        self._checkpoint_at = 0.0
        try:
            self._file = path.stat()
            check_store(path, self._database)
            with self._transaction() as database:
                database.execute("BEGIN IMMEDIATE")
                migrate(database)
                if not has_checksums(database):
                    create_checksums(database)
                for table in TABLES:
                    add_checksums(database, table)
        except BaseException:
            self._database.close()
            raise

    def results(self, metadata: TournamentMetadata) -> Results:
        """The games that count under `metadata`. They share the store's connection, so do not close them."""
        return Results(self._path, self._database, metadata, checked=True)

    def is_set_aside(self, id: str) -> bool | None:
        """Whether a game was set aside, or None if it is not stored."""
        try:
            row = self._database.execute("SELECT aside FROM games WHERE id = ?", (bytes.fromhex(id),)).fetchone()
        except sqlite3.Error:
            # Entered only on failure: this runs for each of a million games.
            with translate_errors(self._path):
                raise
        return bool(row[0]) if row else None

    def add_bots(self, bots: Iterable[BotVersion]) -> None:
        """Give each of these bots a number, so that games can name it."""
        with self._transaction() as database:
            rows = [(bot.name, bot.version) for bot in bots]
            database.executemany("INSERT OR IGNORE INTO bots (name, version) VALUES (?, ?)", rows)
            add_checksums(database, BOTS)
            numbered = database.execute("SELECT number, name, version FROM bots")
            self._bots = {(name, version): number for number, name, version in numbered}

    def note_reuse(self, bots: Iterable[BotVersion]) -> set[tuple[str, str]]:
        """Remember which of `bots` play with kept processes, and return every version that ever did."""
        with self._transaction() as database:
            rows = [(bot.name, bot.version) for bot in bots if bot.reuse]
            database.executemany("UPDATE bots SET reused = 1 WHERE name = ? AND version = ?", rows)
            add_checksums(database, BOTS)
            return set(database.execute("SELECT name, version FROM bots WHERE reused"))

    def write_metadata(self, metadata: TournamentMetadata) -> None:
        self._checkpoint_at = 0  # This is the last thing that a run writes before it ends or falls idle.
        with self._transaction() as database:
            write_value(database, "info", metadata.to_json())

    def add_wave(self, groups: Groups) -> None:
        with self._transaction() as database:
            database.execute("INSERT INTO waves (groups) VALUES (?)", (json.dumps(groups, separators=(",", ":")),))
            add_checksums(database, WAVES)

    def add_games(self, games: Iterable[tuple[Setup, Sequence[str], PackedGame]]) -> None:
        """Store games, each with its bots' versions by seat. A game that is stored already stays as it is."""
        with self._transaction() as database:
            (last,) = database.execute("SELECT coalesce(max(number), 0) FROM games").fetchone()
            for setup, versions, (summary, forfeits, record) in games:
                seating = pack_seating([self._bots[bot] for bot in zip(setup.bots, versions, strict=True)])
                added = database.execute(
                    "INSERT OR IGNORE INTO games (id, round, seating, summary, forfeits) VALUES (?, ?, ?, ?, ?)",
                    (bytes.fromhex(setup.id), setup.round, seating, summary, forfeits),
                )
                if added.rowcount:
                    database.execute("INSERT INTO records VALUES (?, ?)", (added.lastrowid, record))
            if database.in_transaction:
                add_checksums(database, GAMES, after=last)
                add_checksums(database, RECORDS, after=last)

    def set_aside(self, numbers: Iterable[int], metadata: TournamentMetadata) -> None:
        """Mark games to be played again, and store the `metadata` that lists the redo."""
        with self._transaction() as database:
            database.executemany("UPDATE games SET aside = 1 WHERE number = ?", ((number,) for number in numbers))
            add_checksums(database, GAMES)
            write_value(database, "info", metadata.to_json())

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with translate_errors(self._path):
            with self._database:
                yield self._database
            if time.monotonic() >= self._checkpoint_at:
                self._check_in_place()
                checkpoint(self._database)
                self._checkpoint_at = time.monotonic() + _CHECKPOINT_SECONDS

    def _check_in_place(self) -> None:
        """SQLite goes on writing to a file that has lost its name, where nobody will find the games."""
        with suppress(FileNotFoundError, NotADirectoryError):
            if os.path.samestat(self._file, self._path.stat()):
                return
        raise MachineError(
            f"{self._path} was deleted, moved or replaced during the run. Put it back if you have it, and run the "
            "same command again: the games that it lacks are played."
        )
