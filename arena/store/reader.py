"""Reads a tournament's results, during a run too."""

import json
import re
import sqlite3
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from math import inf
from pathlib import Path
from typing import Any, Self

from arena.errors import SettingError
from arena.formats import FORMATS
from arena.formats.interface import Groups, Wave
from arena.games import Game
from arena.games.adapters.program.game import ProgramGame
from arena.games.stored_rules import load_stored_game
from arena.rating.result import VOID, Result
from arena.referee.limits import Limits
from arena.referee.record import Record, RefereeData
from arena.store.checksums import BOTS, GAMES, RECORDS, WAVES
from arena.store.codec import unpack_data, unpack_record, unpack_result
from arena.store.database import FILE, NotAStore, open_to_read, pack_seating, translate_errors, unpack_seating
from arena.store.integrity import DECODING_ERRORS, check_rows, check_table, describe, is_wave, read_metadata
from arena.store.metadata import TournamentMetadata
from arena.text import did_you_mean, quoted

_PAGE_ROWS = 4096
_SHORT_PAGE_ROWS = 128
_MAX_CACHED_SEATINGS = 2**16
_MAX_NUMBER = 2**63 - 1
_RESULT = "id, round, summary, forfeits"
_NOT_VOID = f"(forfeits IS NULL OR forfeits NOT GLOB '{VOID},*')"
_BAD_INDEX = "the index of the games does not agree with them"


def open_results(folder: Path) -> "Results":
    """The results in an output folder. Close them, or use `with`."""
    path = folder / FILE
    if not path.is_file():
        raise SettingError(f"there are no results in {folder} (no {FILE}). Play some with `arena tournament`.")
    database = open_to_read(path)
    try:
        return Results(path, database)
    except BaseException:
        database.close()
        raise


class Results:
    """A tournament as it stood when this was opened; open it again to see newer games.

    `last` numbers the newest stored game. While `metadata.bots` and `metadata.redos` stay the same, passing an earlier
    `last` as `after` gives just the games stored since. Whatever meets damage raises NotAStore.
    """

    def __init__(
        self,
        path: Path,
        database: sqlite3.Connection,
        metadata: TournamentMetadata | None = None,
        checked: bool = False,
    ) -> None:
        """Read `database`, which its writer may have `checked`. With `metadata`, games count as they would under it."""
        self.path = path
        self._database = database
        self._checked = checked
        with translate_errors(path):
            # One view of the file for all three, whether or not the writer is in mid-transaction.
            database.execute("SAVEPOINT opening")
            self.metadata = metadata or read_metadata(path, database)
            if not checked:
                check_table(path, database, BOTS)
            self.last: int = database.execute("SELECT coalesce(max(number), 0) FROM games").fetchone()[0]
            bots = database.execute("SELECT number, name, version FROM bots").fetchall()
            database.execute("RELEASE opening")
        self._checked_after: float = 0 if checked else inf
        field = {(bot.name, bot.version) for bot in self.metadata.bots}
        self._bots: dict[int, tuple[str, str]] = {number: (name, version) for number, name, version in bots}
        self._field: dict[int, str] = {number: name for number, name, version in bots if (name, version) in field}
        self._counting = lru_cache(maxsize=_MAX_CACHED_SEATINGS)(self._bots_if_counting)

    @cached_property
    def game(self) -> Game:
        """The game's rules. Raises SettingError if they came from a file or package that is gone or changed."""
        if self.metadata.referee_program:
            return ProgramGame(self.metadata.game, self.metadata.game_version)
        return load_stored_game(self.metadata.game_spec, self.metadata.game_version)

    def results(self, after: int = 0, void: bool = False) -> Iterator[Result]:
        """The games that count, without their moves, in the order stored. With `void`, the void ones too."""
        for bots, (_, _, id, round, summary, forfeits) in self._rows(_RESULT, after=after, void=void):
            yield self._result(id, round, bots, summary, forfeits)

    def void_results(self) -> Iterator[Result]:
        """The games that would count if they were not void."""
        rows = self._rows(_RESULT, forfeits=True, void=True) if self.metadata.referee_program else ()
        results = (self._result(row[2], row[3], bots, *row[4:]) for bots, row in rows)
        return (result for result in results if result.void)

    def only_void(self) -> bool:
        """Whether a referee program plays the games, and has not finished one, counting or not."""
        return self.metadata.referee_program and not self._query(f"SELECT 1 FROM games WHERE {_NOT_VOID} LIMIT 1")

    def with_referee_data(self) -> Iterator[tuple[Result, RefereeData]]:
        """The games that count, each with what a referee program told of it."""
        for bots, (_, _, id, round, summary, forfeits) in self._rows(_RESULT):
            yield self._result(id, round, bots, summary, forfeits), unpack_data(len(bots), summary)

    def newest(self, bots: Collection[str] = (), forfeits: bool = False) -> Iterator[Result]:
        """The counting games that have all of `bots`, newest first; with `forfeits`, if one of them forfeited."""
        numbers = {name: number for number, name in self._field.items()}
        if not numbers.keys() >= set(bots):
            return
        # SQLite passes over most other games by their bytes, many times faster than Python could.
        query = f"SELECT number, seating, id, round, summary, forfeits FROM games WHERE {self._conditions(forfeits)}"
        query += f" AND number < ?{' AND instr(seating, ?)' * len(bots)} ORDER BY number DESC LIMIT {_SHORT_PAGE_ROWS}"
        seated, before = [pack_seating([numbers[bot]]) for bot in bots], self.last + 1
        while page := self._query(query, before, *seated):
            for number, seating, id, round, summary, reasons in page:
                self._check_game(number)
                if (players := self._counting(seating)) and all(bot in players for bot in bots):
                    result = self._result(id, round, players, summary, reasons)
                    forfeiters = {bot for bot, reason in zip(players, result.forfeits or (), strict=False) if reason}
                    if not (forfeits and bots and forfeiters.isdisjoint(bots)):
                        yield result
            before = page[-1][0]

    def count(self) -> int:
        """How many games count, or are void."""
        return sum(1 for _ in self._rows("round", void=True))

    def numbers_to_redo(self, bots: Collection[str], forfeits: bool) -> list[int]:
        """The places in the store of the counting games that have one of `bots` or, with `forfeits`, a forfeit.

        Void games are among them, and count as forfeited.
        """
        rows = self._rows("forfeits", void=True)
        return [row[0] for seated, row in rows if (forfeits and row[2]) or any(bot in bots for bot in seated)]

    def records(self, bot: str | None = None, forfeits: bool = False) -> Iterator[Record]:
        """The games that count, whole: all, or one bot's; with `forfeits`, the forfeited and the void ones."""
        if bot is not None:
            self.check_name(bot)
        for bots, (number, seating, id, round) in self._rows("id, round", forfeits=forfeits, void=forfeits):
            if bot is None or bot in bots:
                yield self._record(number, id, round, seating)

    def record(self, id: str) -> Record:
        """Any stored game, whether or not it counts, by its id or a unique start of it."""
        prefix = id.strip().lower()
        rows = []
        if re.fullmatch("[0-9a-f]{1,16}", prefix):
            bounds = bytes.fromhex(prefix.ljust(16, "0")), bytes.fromhex(prefix.ljust(16, "f"))
            rows = self._query("SELECT number, id, round, seating FROM games WHERE id BETWEEN ? AND ? LIMIT 4", *bounds)
            if not rows and self._query("SELECT 1 FROM games NOT INDEXED WHERE id BETWEEN ? AND ? LIMIT 1", *bounds):
                raise NotAStore(self.path, _BAD_INDEX)
            self._check_ids([row[:2] for row in rows])
        if not rows:
            raise SettingError(f"there is no game {quoted(id)} in {self.path.parent}. `arena games` lists the ids.")
        if len(rows) > 1:
            some = ", ".join(row[1].hex() for row in rows)
            raise SettingError(f"several games begin with {quoted(id)}, such as {some}. Give more of the id.")
        number, whole_id, round, seating = rows[0]
        return self._record(number, whole_id, round, seating)

    def counts(self, id: str) -> bool:
        """Whether the stored game with this whole id counts."""
        rows = self._query("SELECT number FROM games WHERE id = ?", bytes.fromhex(id))
        return any(any(self._rows("round", after=number - 1, until=number)) for (number,) in rows)

    def played_by_current_version(self, id: str, bot: str) -> bool:
        """Whether the version of `bot` that is in the field played the stored game with this whole id."""
        rows = self._query("SELECT seating FROM games WHERE id = ?", bytes.fromhex(id))
        return any(self._field.get(number) == bot for (seating,) in rows for number in unpack_seating(seating))

    def versions_of(self, id: str) -> list[str]:
        """By seat, the versions of the bots that played the stored game with this whole id."""
        ((seating,),) = self._query("SELECT seating FROM games WHERE id = ?", bytes.fromhex(id))
        return [self._query("SELECT version FROM bots WHERE number = ?", bot)[0][0] for bot in unpack_seating(seating)]

    def limits_of(self, id: str) -> list[Limits]:
        """By seat, the limits that the stored game with this whole id was played under."""
        ((number,),) = self._query("SELECT number FROM games WHERE id = ?", bytes.fromhex(id))
        grants = [self.metadata.grants.get(version, {}) for version in self.versions_of(id)]
        raised_since = [raised for raised in self.metadata.raised_limits if raised.games >= number]
        earlier: dict[str, Any] = {raised.limit: raised.before for raised in reversed(raised_since)}
        return [self.metadata.limits.changed([*earlier.items(), *own.get("limits", {}).items()]) for own in grants]

    def check_name(self, bot: str) -> None:
        """Raise SettingError unless the tournament has a bot of this name, playing or not."""
        metadata = self.metadata
        known = [*(bot.name for bot in metadata.bots), *(one.bot for one in metadata.excluded), *metadata.disqualified]
        if bot not in known:
            raise SettingError(f"there is no bot {quoted(bot)} in {quoted(metadata.name)}{did_you_mean(bot, known)}")

    def waves(self) -> tuple[Wave, ...]:
        """A Swiss's rounds or a knockout's bracket, as far as they are drawn. Other formats have none to show."""
        metadata = self.metadata
        summarize = None if metadata.comparison else FORMATS[metadata.format].summarize
        if summarize is None:
            return ()
        bots = [bot.name for bot in metadata.bots]
        return summarize(bots, metadata.seats, metadata.rounds, self.drawn_waves(), self.results(void=True))

    def places(self) -> dict[str, int]:
        """Each bot's place in a bracket. A format with none leaves the order to the ratings, and gives no places."""
        places = None if self.metadata.comparison else FORMATS[self.metadata.format].places
        return places([bot.name for bot in self.metadata.bots], self.waves()) if places else {}

    def drawn_waves(self) -> list[Groups]:
        """The stored pairings of each wave."""
        rows = self._query("SELECT groups FROM waves ORDER BY number")
        if not self._checked:
            check_table(self.path, self._database, WAVES)
            if not all(is_wave(groups) for (groups,) in rows):
                raise NotAStore(self.path, "a wave of pairings cannot be read")
        return [[tuple(group) for group in json.loads(groups)] for (groups,) in rows]

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _rows(
        self, columns: str, after: int = 0, until: int | None = None, forfeits: bool = False, void: bool = False
    ) -> Iterator[tuple[tuple[str, ...], Any]]:
        """Each counting game's bots, with its number, its seating and `columns`.

        It is read a page at a time, since a reader that paused in mid-query would let a run's log grow for ever.
        """
        query = f"SELECT number, seating, {columns} FROM games WHERE number > ? AND number <= ?"
        query += f" AND {self._conditions(forfeits, void)}"
        counting = self._counting
        self._check_games(after, until)
        while page := self._query(f"{query} ORDER BY number LIMIT {_PAGE_ROWS}", after, until or self.last):
            for row in page:
                if bots := counting(row[1]):
                    yield bots, row
            after = page[-1][0]

    def _conditions(self, forfeits: bool, void: bool = False) -> str:
        in_rounds = "" if self.metadata.budget else f" AND round <= {self.metadata.rounds:d}"
        finished = f" AND {_NOT_VOID}" if self.metadata.referee_program and not void else ""
        return f"NOT aside{in_rounds}{finished}{' AND forfeits IS NOT NULL' * forfeits}"

    def _bots_if_counting(self, seating: bytes) -> tuple[str, ...] | None:
        try:
            bots = tuple([self._field[number] for number in unpack_seating(seating)])
        except KeyError:
            return None
        except DECODING_ERRORS as error:
            raise self._unreadable() from error
        challengers = self.metadata.challengers
        return bots if not challengers or any(bot in challengers for bot in bots) else None

    def _record(self, number: int, id: bytes, round: int, seating: bytes) -> Record:
        try:
            if not self._bots.keys() >= set(unpack_seating(seating)):
                self._bots = {row[0]: row[1:] for row in self._query("SELECT number, name, version FROM bots")}
            bots, versions = zip(*[self._bots[bot] for bot in unpack_seating(seating)], strict=True)
        except DECODING_ERRORS as error:
            raise self._unreadable() from error
        check_rows(self.path, self._database, RECORDS, (number, number))
        rows = self._query("SELECT record FROM records WHERE number = ?", number)
        if not rows and self._query("SELECT 1 FROM games WHERE number = ? AND aside", number):
            raise SettingError(f"game {id.hex()} was set aside, and its moves were then lost to damage.")
        try:
            return replace(unpack_record(id.hex(), round, bots, rows[0][0]), versions=versions)
        except DECODING_ERRORS as error:
            raise NotAStore(self.path, f"{describe(RECORDS, number)} cannot be read") from error

    def _result(self, id: bytes, round: int, bots: tuple[str, ...], summary: bytes, forfeits: str | None) -> Result:
        try:
            return unpack_result(id.hex(), round, bots, summary, forfeits)
        except DECODING_ERRORS as error:
            raise self._unreadable() from error

    def _unreadable(self) -> NotAStore:
        return NotAStore(self.path, "the result of a game cannot be read")

    def _check_ids(self, found: list[tuple[int, bytes]]) -> None:
        """Check games that were found through the index, with the ids that it gave."""
        for number, id in found:
            if self._query("SELECT id FROM games WHERE number = ?", number) != [(id,)]:
                raise NotAStore(self.path, _BAD_INDEX)
            self._check_game(number)

    def _check_game(self, number: int) -> None:
        self._check_games(number - 1, number)

    def _check_games(self, after: int, until: int | None) -> None:
        """Check the games in a range, whether they count or not: damage may be why one does not."""
        if after >= self._checked_after:
            return
        if after or until:
            check_rows(self.path, self._database, GAMES, (after + 1, until or _MAX_NUMBER))
        else:
            check_table(self.path, self._database, GAMES)
        if not until:
            self._checked_after = after

    def _query(self, query: str, *values: object) -> list[Any]:
        with translate_errors(self.path):
            return self._database.execute(query, values).fetchall()
