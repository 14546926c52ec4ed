"""Sentences on how long a run will take: before it starts, and while it plays."""

from collections.abc import Iterator
from math import inf

from arena.text import counted, duration
from arena.tournament.pace import Pace
from arena.tournament.plan import DryRun, Plan

HOW_TO_SHORTEN = "To shorten it, lower `rounds`, tighten `limits`, or set `format: adaptive` with a budget of `games`."

_LONG_RUN_SECONDS = 3600
_MIN_GAMES_PER_WORKER = 25
"""The games that an early estimate needs. With fewer, one slow bot would change it too much."""
_EARLY_ESTIMATE_SECONDS = 1.0
_LATE_ESTIMATE_SECONDS = 5.0
_RESTATE_FACTOR = 1.5


def dry_run_warnings(dry_run: DryRun) -> list[str]:
    return [*dry_run.warnings, *(f"{one.bot} is excluded: {one.reason}" for one in dry_run.plan.metadata.excluded)]


def dry_run_lines(dry_run: DryRun) -> Iterator[str]:
    plan, longest = dry_run.plan, dry_run.longest
    yield f"{plan}\nBots: {', '.join(bot.name for bot in plan.metadata.bots)}"
    if plan.missing and longest is None:
        yield f"At the longest: unknown, since {plan.metadata.game} states no bound on its moves. Set `limits.game`."
    elif plan.missing and longest is not None:
        yield f"At the longest: {duration(longest)}, if every bot used all of its time."
        if longest > _LONG_RUN_SECONDS:
            yield HOW_TO_SHORTEN


def games_done(plan: Plan, played: int) -> str:
    """Such as "12 of 30 games", when this run has played `played` of them."""
    return f"{plan.stored + played:,} of {counted(plan.total, 'game')}"


def status_line(plan: Plan, pace: Pace, time_left: float = inf) -> str:
    """The games done and, once it can be told, the time to go. That is at most `time_left`."""
    if not pace.played or not _can_tell(plan, pace):
        return games_done(plan, pace.played)
    rate, left = pace.played / pace.elapsed, _roughly(min(time_left, _seconds_left(plan, pace)))
    return f"{games_done(plan, pace.played)}, {rate:,.{1 if rate < 100 else 0}f} a second, {left} left"


class TimeEstimate:
    """Says how long the whole run will take, and says it again if that proves far off. `time_left` may end it early."""

    def __init__(self, plan: Plan, time_left: float = inf) -> None:
        self._plan = plan
        self._time_left = time_left
        self._stated = self._stated_at = 0.0
        self._advised = False

    def news(self, pace: Pace) -> Iterator[str]:
        """The sentences to print at this point, which are usually none."""
        if not _can_tell(self._plan, pace):
            return
        whole = pace.elapsed + _seconds_left(self._plan, pace)
        far_off = not self._stated / _RESTATE_FACTOR <= whole <= self._stated * _RESTATE_FACTOR
        if not far_off or pace.elapsed < self._stated_at * _RESTATE_FACTOR:
            return
        self._stated, self._stated_at = whole, pace.elapsed
        estimate = f"Estimated time: {'about' if pace.played else 'at least'} {_roughly(whole)}"
        yield f"{estimate}, but --for will stop it sooner." if whole > self._time_left else f"{estimate}."
        if whole - pace.elapsed > _LONG_RUN_SECONDS and self._time_left == inf and not self._advised:
            self._advised = True
            yield f"This will take more than an hour. {HOW_TO_SHORTEN}"


def _can_tell(plan: Plan, pace: Pace) -> bool:
    if len(pace.draws) == 1 < plan.draws and pace.playing < pace.draws[0]:
        # Draws may be most of this run, and the first, which has no results to fit, says little about the later ones.
        return False
    enough_games = pace.played >= _MIN_GAMES_PER_WORKER * plan.workers
    return pace.playing >= (_EARLY_ESTIMATE_SECONDS if enough_games else _LATE_ESTIMATE_SECONDS)


def _seconds_left(plan: Plan, pace: Pace) -> float:
    if not pace.played:
        # All that is known is that each game takes this long or more.
        return pace.playing * (plan.missing / min(plan.workers, plan.missing) - 1)
    return pace.seconds_for(plan.missing - pace.played, max(0, plan.draws - len(pace.draws)))


def _roughly(seconds: float) -> str:
    return duration(max(1, round(seconds if seconds < 120 else float(f"{seconds / 60:.2g}") * 60)))
