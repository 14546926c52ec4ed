"""Damages one byte of a store at a time, and holds Arena to what it promises then."""

import shutil
import sqlite3
from contextlib import closing, suppress

from arena.store.create import create_store
from arena.store.database import NotAStore
from arena.store.reader import open_results
from arena.store.repair import find_damage, repair
from arena.store.submissions import Submissions
from arena.store.writer import Store
from arena.tournament.resume import read_previous_run

TABLES = ("facts", "bots", "games", "records", "waves", "submissions", "league")


def rows(folder):
    with closing(sqlite3.connect(folder / "results.db")) as database:
        return {table: set(database.execute(f"SELECT * FROM {table}")) for table in TABLES}


def as_read(folder):
    """What each kind of reader gets from a store, or None where it names damage."""

    def attempt(read):
        try:
            with open_results(folder) as results:
                return read(results)
        except NotAStore:
            return None

    return [
        attempt(lambda results: (results.metadata, list(results.results()))),
        attempt(lambda results: list(results.records())),
        attempt(lambda results: results.drawn_waves()),
        attempt(lambda results: [results.record(result.id) for result in results.results()]),
    ]


class Damager:
    def __init__(self, whole, folder):
        self.data, self.rows, self.read = (whole / "results.db").read_bytes(), rows(whole), as_read(whole)
        self.metadata, self.folder = self.read[0][0], folder

    def write(self, at, mask):
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        (self.folder / "results.db").write_bytes(self.data[:at] + bytes([self.data[at] ^ mask]) + self.data[at + 1 :])

    def try_byte(self, at, mask):
        """Return None if the byte was unused, or else the number of games that a repair loses."""
        self.write(at, mask)
        assert all(got in (None, right) for got, right in zip(as_read(self.folder), self.read, strict=True))
        if not find_damage(self.folder):
            Store(self.folder / "results.db").close()
            assert rows(self.folder) == self.rows
            return None
        saved, _ = repair(self.folder)
        assert find_damage(self.folder) is None
        kept = rows(self.folder)
        assert saved.games == len(kept["games"])
        assert all(kept[table] == self.rows[table] for table in ("bots", "waves", "league"))
        assert all(kept[table] <= self.rows[table] for table in ("games", "records", "submissions"))
        assert {row for row in kept["facts"] if row[0] != "info"} <= self.rows["facts"]
        self.try_fresh(at, mask)
        return len(self.rows["games"]) - saved.games

    def try_fresh(self, at, mask):
        self.write(at, mask)
        with suppress(NotAStore):
            read_previous_run(self.folder)
        submissions = Submissions(self.folder)
        entered = {tuple(submissions.get(name)) for name in submissions.summaries()}
        create_store(self.folder, self.metadata, 1, False)
        assert find_damage(self.folder) is None
        assert entered == rows(self.folder)["submissions"] <= self.rows["submissions"]
