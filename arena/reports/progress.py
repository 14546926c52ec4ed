"""Sentences on how long a run will take: before it starts, and while it plays."""

from collections.abc import Iterator

from arena.text import counted, duration
from arena.tournament.plan import DryRun, Plan

HOW_TO_SHORTEN = "To shorten it, lower `rounds`, tighten `limits`, or set `format: adaptive` with a budget of `games`."

_LONG_RUN_SECONDS = 3600
_MIN_GAMES_PER_WORKER = 25
"""The games that an early estimate needs. With fewer, one slow bot would change it too much."""
_EARLY_ESTIMATE_SECONDS = 1.0
_LATE_ESTIMATE_SECONDS = 5.0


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


def status_line(plan: Plan, played: int, elapsed: float) -> str:
    if not played:
        return games_done(plan, played)
    rate, left = played / elapsed, _roughly((plan.missing - played) * elapsed / played)
    return f"{games_done(plan, played)}, {rate:,.{1 if rate < 100 else 0}f} a second, {left} left"


def time_estimate(plan: Plan, played: int, elapsed: float) -> Iterator[str]:
    """Nothing while it is too early to tell. Then the time of the whole run, and for a long one some advice."""
    enough_games = played >= _MIN_GAMES_PER_WORKER * plan.workers
    if elapsed >= (_EARLY_ESTIMATE_SECONDS if enough_games else _LATE_ESTIMATE_SECONDS):
        # Until games finish, all that is known is that each takes this long or more.
        whole = elapsed * plan.missing / max(played, min(plan.workers, plan.missing))
        yield f"Estimated time: {'about' if played else 'at least'} {_roughly(whole)}."
        if whole - elapsed > _LONG_RUN_SECONDS:
            yield f"This will take more than an hour. {HOW_TO_SHORTEN}"


def _roughly(seconds: float) -> str:
    return duration(max(1, round(seconds if seconds < 120 else float(f"{seconds / 60:.2g}") * 60)))
