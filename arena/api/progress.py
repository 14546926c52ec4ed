"""Tells the organiser how a run is going: with a bar on a terminal, and an occasional line elsewhere."""

import sys
import time
from math import inf
from typing import Self

from arena.api.calls import WarningCollector
from arena.reports.progress import TimeEstimate, status_line
from arena.store.metadata import Exclusion
from arena.text import counted, duration
from arena.tournament.coordinator import TournamentObserver
from arena.tournament.pace import Pace
from arena.tournament.plan import Plan

_FIRST_LINE_SECONDS = 10.0
_MAX_SILENT_SECONDS = 300.0


class _Bar:
    """A progress bar. It has no thread to redraw it, since none may be running when a league forks."""

    def __init__(self) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn

        self._display = Progress(
            BarColumn(bar_width=20),
            TextColumn("{task.description}", markup=False),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._task = self._display.add_task("")

    def show(self, done: int, total: int, text: str) -> None:
        self._display.update(self._task, completed=done, total=total, description=text, refresh=True)
        if not self._display.live.is_started:
            self._display.start()
            # Ctrl-Z or a kill would leave the shell without its cursor.
            self._display.console.show_cursor(True)

    def hide(self) -> None:
        if self._display.live.is_started:
            self._display.stop()


class RunProgress(WarningCollector, TournamentObserver):
    """Prints a run's plan, progress and warnings on standard error. `quiet` leaves at most the warnings.

    `deadline` is the `time.monotonic()` at which the run will be stopped.
    """

    def __init__(self, quiet: bool, deadline: float = inf) -> None:
        super().__init__(quiet)
        self.plan: Plan | None = None
        self.played = self.earlier_plans = 0
        self._quiet = quiet
        self._bar = _Bar() if not quiet and sys.stderr.isatty() else None
        self._started = time.monotonic()
        self._next_line = _FIRST_LINE_SECONDS
        self._deadline = deadline

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar:
            self._bar.hide()

    def next_tournament(self) -> None:
        """Count from nothing again, as a championship does for each of its tournaments."""
        self.earlier_plans += bool(self.plan)
        self.plan, self.played = None, 0

    def note(self, message: str) -> None:
        if not self._quiet:
            self.tell(message)

    def admitting(self, done: int, total: int) -> None:
        self.show(done, total, f"{done:,} of {counted(total, 'bot')} built and tried")

    def excluded(self, exclusion: Exclusion) -> None:
        detail = "".join(f"\n    {line}" for line in exclusion.detail.splitlines())
        self.warn(f"{exclusion.bot} is excluded: {exclusion.reason}{detail}")

    def planned(self, plan: Plan) -> None:
        self.plan = plan
        self.note(str(plan))
        self._started = time.monotonic()
        self._next_line = _FIRST_LINE_SECONDS
        self._estimate = TimeEstimate(plan, self._deadline - self._started)

    def progressed(self, pace: Pace) -> None:
        assert self.plan
        plan, self.played = self.plan, pace.played
        if self.played < plan.missing:
            for sentence in self._estimate.news(pace):
                self.note(sentence)
            self.show(plan.stored + self.played, plan.total, status_line(plan, pace, self._deadline - time.monotonic()))

    def finished(self) -> None:
        if self.played:
            self.note(f"Played {counted(self.played, 'game')} in {duration(time.monotonic() - self._started)}.")

    def show(self, done: int, total: int, text: str) -> None:
        if self._bar:
            self._bar.show(done, total, text)
        elif (elapsed := time.monotonic() - self._started) > self._next_line:
            self._next_line = min(2 * elapsed, elapsed + _MAX_SILENT_SECONDS)
            self.note(text)

    def tell(self, message: str) -> None:
        if self._bar:
            self._bar.hide()
        super().tell(message)
