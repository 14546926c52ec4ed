"""Tells the organiser how a run is going: with a bar on a terminal, and an occasional line elsewhere."""

import sys
import time
from collections.abc import Sequence
from typing import Self

import click

from arena.runners.job import FinishedJob
from arena.store.metadata import Exclusion
from arena.text import counted, duration, printable
from arena.tournament.coordinator import TournamentObserver
from arena.tournament.plan import Plan

HOUR = 3600
CURES = "To shorten it, lower `rounds`, tighten `limits`, or set `format: adaptive` with a budget of `games`."

_ESTIMATE_AFTER = 1.0
_ESTIMATE_BY = 5.0
_SAMPLE = 25
"""Games for each worker, below which one slow bot would sway the early estimate."""
_FIRST_LINE_AFTER = 10.0
_LONGEST_SILENCE = 300.0


class _Bar:
    """Drawn only when it is told something, since a thread must not be running when a worker is forked."""

    def __init__(self) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn

        self._progress = Progress(
            BarColumn(bar_width=20),
            TextColumn("{task.description}", markup=False),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._task = self._progress.add_task("")

    def show(self, done: int, total: int, text: str) -> None:
        self._progress.update(self._task, completed=done, total=total, description=text, refresh=True)
        if not self._progress.live.is_started:
            self._progress.start()
            # Ctrl-Z or a kill would leave the shell without its cursor.
            self._progress.console.show_cursor(True)

    def hide(self) -> None:
        if self._progress.live.is_started:
            self._progress.stop()


class RunProgress(TournamentObserver):
    """Writes to standard error. `quiet` leaves only the warnings."""

    def __init__(self, quiet: bool) -> None:
        self.plan: Plan | None = None
        self.played = 0
        self._quiet = quiet
        self._bar = _Bar() if not quiet and sys.stderr.isatty() else None
        self._began = time.monotonic()
        self._next_line = _FIRST_LINE_AFTER
        self._estimated = self._cures_named = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar:
            self._bar.hide()

    def warn(self, message: str) -> None:
        self._say(f"Warning: {message}")

    def note(self, message: str) -> None:
        if not self._quiet:
            self._say(message)

    def admitting(self, done: int, total: int) -> None:
        self._show(done, total, f"{done:,} of {counted(total, 'bot')} built and tried")

    def excluded(self, exclusion: Exclusion) -> None:
        detail = "".join(f"\n    {line}" for line in exclusion.detail.splitlines())
        self.warn(f"{exclusion.bot} is excluded: {exclusion.reason}{detail}")

    def planned(self, plan: Plan) -> None:
        self.plan = plan
        self.note(str(plan))
        self._began = time.monotonic()
        self._next_line = _FIRST_LINE_AFTER

    def stored(self, games: Sequence[FinishedJob]) -> None:
        assert self.plan
        self.played += len(games)
        plan, elapsed = self.plan, time.monotonic() - self._began
        done = plan.stored + self.played
        text = f"{done:,} of {counted(plan.total, 'game')}"
        if self.played:
            text += f", {self.played / elapsed:,.{1 if self.played < 100 * elapsed else 0}f} a second"
            text += f", {_roughly((plan.missing - self.played) * elapsed / self.played)} left"
        if done < plan.total:
            self._estimate(plan, elapsed)
            self._show(done, plan.total, text)

    def finished(self) -> None:
        if self.played:
            self.note(f"Played {counted(self.played, 'game')} in {duration(time.monotonic() - self._began)}.")

    def _estimate(self, plan: Plan, elapsed: float) -> None:
        settled = self.played >= _SAMPLE * plan.workers
        if elapsed < (_ESTIMATE_AFTER if settled else _ESTIMATE_BY):
            return
        # Until games finish, all that is known is that each takes this long or more.
        whole = elapsed * plan.missing / max(self.played, min(plan.workers, plan.missing))
        if not self._estimated:
            self._estimated = True
            self.note(f"Estimated time: {'about' if self.played else 'at least'} {_roughly(whole)}.")
        if whole - elapsed > HOUR and not self._cures_named:
            self._cures_named = True
            self.note(f"This will take more than an hour. {CURES}")

    def _show(self, done: int, total: int, text: str) -> None:
        if self._bar:
            self._bar.show(done, total, text)
        elif (elapsed := time.monotonic() - self._began) > self._next_line:
            self._next_line = min(2 * elapsed, elapsed + _LONGEST_SILENCE)
            self.note(text)

    def _say(self, message: str) -> None:
        if self._bar:
            self._bar.hide()
        click.echo(printable(message, lines=True), err=True)


def _roughly(seconds: float) -> str:
    return duration(max(1, round(seconds if seconds < 120 else float(f"{seconds / 60:.2g}") * 60)))
