"""Keeps the report's data up to date with the store, at a cost that does not grow with the viewers."""

import asyncio
import time
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from arena.reports.overview import overview
from arena.reports.page import assemble_page
from arena.reports.render import render
from arena.reports.report import Report, read_report
from arena.reports.summary import ResultSummary
from arena.store.reader import Results, open_results
from arena.text import counted
from arena.web.cached_response import CachedResponse

_MIN_AGE_SECONDS, _MAX_AGE_SECONDS = 0.5, 30.0
_AGE_PER_CPU_SECOND = 40
"""How long pages are kept for each second that they took. It bounds the share of a core that rating uses."""


class CachedPages:
    """The league's overview, leaderboard and front page at one moment."""

    def __init__(self, results: Results, summary: ResultSummary, front_end: Sequence[Path]) -> None:
        self.metadata, self.last = results.metadata, results.last
        self._front_end = front_end
        self._report = report = read_report(results, summary.tally)
        own = {"status": _status(report, self.metadata.planned), "playable": not self.metadata.referee_program}
        self.overview = CachedResponse.of_json(overview(results, report, summary) | own)

    @cached_property
    def leaderboard(self) -> CachedResponse:
        return CachedResponse(render(self._report, "json"))

    @cached_property
    def page(self) -> CachedResponse:
        return CachedResponse(assemble_page(self._report, self._front_end), "text/html")


class LeaderboardCache:
    """Holds the latest CachedPages. It reads the store only when somebody asks, and then only the new games."""

    def __init__(self, folder: Path, front_end: Sequence[Path]) -> None:
        self._folder = folder
        self._front_end = front_end
        self._summary = ResultSummary()
        self._pages: CachedPages | None = None
        self._reading = asyncio.Lock()
        self._read_at = self._cpu_seconds = 0.0
        self._field_changed = False

    async def latest(self) -> CachedPages:
        if self._pages and self._reading.locked() and time.monotonic() - self._read_at < 2 * _MAX_AGE_SECONDS:
            return self._pages
        async with self._reading:
            if self._pages is None or self._is_stale():
                self._field_changed = False
                self._pages = await asyncio.to_thread(self._read)
                self._read_at = time.monotonic()
            return self._pages

    def field_changed(self) -> None:
        """Read the store at the next request, since whoever entered or withdrew a bot should see that at once."""
        self._field_changed = True

    def _is_stale(self) -> bool:
        max_age = min(max(_MIN_AGE_SECONDS, _AGE_PER_CPU_SECOND * self._cpu_seconds), _MAX_AGE_SECONDS)
        return self._field_changed or time.monotonic() - self._read_at > max_age

    def _read(self) -> CachedPages:
        start, old = time.thread_time(), self._pages
        # A failure must not leave a digest that has some of the new games, to be added again.
        summary, self._summary = self._summary, ResultSummary()
        with open_results(self._folder) as results:
            if old and (old.metadata, old.last) == (results.metadata, results.last):
                pages = old
            else:
                if old and old.metadata.bots == results.metadata.bots and len(summary.tally):
                    for result in results.results(after=old.last):
                        summary.add(result)
                else:
                    summary = ResultSummary(results.results())
                pages = CachedPages(results, summary, self._front_end)
        self._summary = summary
        # The first reading also pays for importing the rating's libraries.
        self._cpu_seconds = time.thread_time() - start if old else 0.0
        return pages


def _status(report: Report, planned: int) -> str:
    to_play = planned - report.played
    if not planned:
        return "waiting for bots"
    return f"playing, {counted(to_play, 'game')} to go" if to_play > 0 else "up to date"
