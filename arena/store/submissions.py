"""A league's submitted bots and its own settings, kept in `results.db`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from arena.store.checksums import LEAGUE, SUBMISSIONS, CheckedTable, add_checksums
from arena.store.database import FILE, NotAStore, checkpoint, open_to_read, open_to_write, translate_errors
from arena.store.integrity import check_league, check_rows
from arena.store.salvage import open_salvage


class Submission(NamedTuple):
    """The newest version under one name. `upload` is the file as it was sent, and `snapshot` is packed.

    A withdrawn one with no snapshot withdraws the tournament file's bot of that name.
    """

    name: str
    key_hash: str
    submitted: str
    withdrawn: bool
    filename: str
    upload: bytes
    snapshot: bytes | None


class SubmissionInfo(NamedTuple):
    """A Submission without its name and its files."""

    key_hash: str
    submitted: str
    withdrawn: bool
    filename: str


class Submissions:
    """The league's tables in a store, for use from any thread. A write is on disk when its method returns.

    Of a store that is damaged from the start, it reads the bots that are whole, which are those that --fresh keeps.
    """

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE

    def summaries(self) -> dict[str, SubmissionInfo]:
        if self._saved is not None:
            return {name: SubmissionInfo(*one[1:5]) for name, one in self._saved.items()}
        return self.unchecked_summaries()

    def unchecked_summaries(self) -> dict[str, SubmissionInfo]:
        """The same without the search for damage, which reads every bot's files."""
        with self._reading() as database:
            rows = database.execute("SELECT name, key_hash, submitted, withdrawn, filename FROM submissions")
            return {
                name: SubmissionInfo(key, when, bool(withdrawn), filename)
                for name, key, when, withdrawn, filename in rows
            }

    def get(self, name: str) -> Submission | None:
        if self._saved is not None:
            return self._saved.get(name)
        with self._reading() as database:
            check_rows(self._path, database, SUBMISSIONS, (name, name))
            row = database.execute("SELECT * FROM submissions WHERE name = ?", (name,)).fetchone()
        return Submission(*row)._replace(withdrawn=bool(row[3])) if row else None

    def put(self, submission: Submission) -> None:
        with self._writing(SUBMISSIONS) as database:
            database.execute("INSERT OR REPLACE INTO submissions VALUES (?, ?, ?, ?, ?, ?, ?)", submission)

    def amend(self, name: str, info: SubmissionInfo) -> None:
        """Change a bot's key or whether it is withdrawn. A bot of the tournament file gets a row with no files."""
        with self._writing(SUBMISSIONS) as database:
            check_rows(self._path, database, SUBMISSIONS, (name, name))
            database.execute(
                "INSERT INTO submissions VALUES (?, ?, ?, ?, ?, x'', NULL) "
                "ON CONFLICT (name) DO UPDATE SET key_hash = excluded.key_hash, withdrawn = excluded.withdrawn",
                (name, *info),
            )

    def setting(self, key: str) -> str | None:
        with self._reading() as database:
            row = database.execute("SELECT value FROM league WHERE key = ?", (key,)).fetchone()
        return row[0] if row else None

    def settings(self) -> dict[str, str]:
        with self._reading() as database:
            return dict(database.execute("SELECT key, value FROM league"))

    @contextmanager
    def editing_settings(self) -> Iterator[dict[str, str]]:
        """All of the settings, whose changes are stored unless the block raises. Other writers wait meanwhile."""
        with self._writing(LEAGUE) as database:
            database.execute("BEGIN IMMEDIATE")
            before = dict(database.execute("SELECT key, value FROM league"))
            yield (settings := dict(before))
            database.executemany("DELETE FROM league WHERE key = ?", [(key,) for key in before.keys() - settings])
            database.executemany("INSERT OR REPLACE INTO league VALUES (?, ?)", settings.items() - before.items())

    def set(self, key: str, value: str) -> None:
        with self._writing(LEAGUE) as database:
            database.execute("INSERT OR REPLACE INTO league VALUES (?, ?)", (key, value))

    @cached_property
    def _saved(self) -> dict[str, Submission] | None:
        """None unless the league's tables are damaged."""
        with suppress(NotAStore), self._reading() as database:
            check_league(self._path, database)
            return None
        with open_salvage(self._path) as salvage:
            return {row[0]: Submission(*row)._replace(withdrawn=bool(row[3])) for row in salvage.rows(SUBMISSIONS)}

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with translate_errors(self._path), closing(open_to_read(self._path)) as database:
            yield database

    @contextmanager
    def _writing(self, table: CheckedTable) -> Iterator[Connection]:
        with translate_errors(self._path), closing(open_to_write(self._path)) as database:
            database.execute("PRAGMA synchronous = FULL")
            with database:
                yield database
                add_checksums(database, table)
            checkpoint(database)
