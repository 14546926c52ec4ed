"""Keeps the report's data up to date with the store, at a cost that does not grow with the viewers."""

import asyncio
import time
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from arena.reports.digest import Digest
from arena.reports.overview import overview
from arena.reports.page import assemble
from arena.reports.render import render
from arena.reports.report import Report, read_report
from arena.store.reader import Results, open_results
from arena.text import counted
from arena.web.prepared import Prepared

_LEAST_REST, _MAX_REST = 0.5, 30.0
_REST_FOR_WORK = 40
"""Rating takes about one part in this many of a core's time."""


class Edition:
    """The league at one moment."""

    def __init__(self, results: Results, digest: Digest, front_end: Sequence[Path]) -> None:
        self.metadata, self.last = results.metadata, results.last
        self._front_end = front_end
        self._report = report = read_report(results, digest.tally)
        self.overview = Prepared.of(
            overview(results, report, digest) | {"status": _status(report, self.metadata.planned)}
        )

    @cached_property
    def leaderboard(self) -> Prepared:
        return Prepared(render(self._report, "json"))

    @cached_property
    def page(self) -> Prepared:
        return Prepared(assemble(self._report, self._front_end), "text/html")


class Standings:
    """Reads the store only when somebody asks, and then only the games that are new."""

    def __init__(self, folder: Path, front_end: Sequence[Path]) -> None:
        self._folder = folder
        self._front_end = front_end
        self._digest = Digest()
        self._edition: Edition | None = None
        self._reading = asyncio.Lock()
        self._read_at = self._cost = 0.0
        self._field_changed = False

    async def latest(self) -> Edition:
        if self._edition and self._reading.locked() and time.monotonic() - self._read_at < 2 * _MAX_REST:
            return self._edition
        async with self._reading:
            if self._edition is None or self._is_due():
                self._field_changed = False
                self._edition = await asyncio.to_thread(self._read)
                self._read_at = time.monotonic()
            return self._edition

    def field_changed(self) -> None:
        """Whoever entered or withdrew a bot should see that at once."""
        self._field_changed = True

    def _is_due(self) -> bool:
        rest = min(max(_LEAST_REST, _REST_FOR_WORK * self._cost), _MAX_REST)
        return self._field_changed or time.monotonic() - self._read_at > rest

    def _read(self) -> Edition:
        began, old = time.thread_time(), self._edition
        # A failure must not leave a digest that has some of the new games, to be added again.
        digest, self._digest = self._digest, Digest()
        with open_results(self._folder) as results:
            if old and (old.metadata, old.last) == (results.metadata, results.last):
                edition = old
            else:
                if old and old.metadata.bots == results.metadata.bots and len(digest.tally):
                    for result in results.results(after=old.last):
                        digest.add(result)
                else:
                    digest = Digest(results.results())
                edition = Edition(results, digest, self._front_end)
        self._digest = digest
        # The first reading also pays for importing the rating's libraries.
        self._cost = time.thread_time() - began if old else 0.0
        return edition


def _status(report: Report, planned: int) -> str:
    to_play = planned - report.leaderboard.games
    if not planned:
        return "waiting for bots"
    return f"playing, {counted(to_play, 'game')} to go" if to_play > 0 else "up to date"
