"""`arena tournament`: play the missing games, write the reports and print the leaderboard."""

import shlex
import time
from functools import partial
from math import inf
from pathlib import Path

import click

from arena.cli._flags import read_flag, warn, workers_flag
from arena.cli._progress import RunProgress
from arena.config.load import load_config
from arena.config.quantities import parse_duration
from arena.reports.interrupted import write_reports_if_quick
from arena.reports.progress import dry_run_lines, dry_run_warnings, games_done
from arena.runners.cluster.address import SchedulerAddress, parse_address
from arena.text import printable
from arena.tournament.coordinator import Coordinator
from arena.tournament.game_change import accept_game_change
from arena.tournament.plan import dry_run

_MIN_SECONDS, _MAX_SECONDS = 1.0, 365 * 86_400.0
_REPORTS_SHARE, _MIN_REPORTS_SECONDS, _MAX_REPORTS_SECONDS = 0.02, 5.0, 300.0
"""What `--for` keeps for writing the reports."""


@click.command()
@click.argument("path", metavar="CONFIG", type=click.Path(path_type=Path))
@click.option("--output", metavar="DIR", type=click.Path(path_type=Path), help="The folder for the results.")
@workers_flag
@click.option("--fresh", is_flag=True, help="Move the old results aside and start again. Nothing is deleted.")
@click.option(
    "--accept-game-change",
    "accept",
    is_flag=True,
    help="Go on with changed code if it plays all stored games the same.",
)
@click.option("--redo", multiple=True, metavar="NAME", help="Set a bot's games aside and play them again.")
@click.option("--redo-forfeits", is_flag=True, help="Set every forfeited game aside and play it again.")
@click.option(
    "--for",
    "seconds",
    metavar="TIME",
    callback=read_flag(partial(parse_duration, least=_MIN_SECONDS, most=_MAX_SECONDS)),
    help="Stop in this time, such as 90min or 2h, and report the games so far.",
)
@click.option("--dry-run", "plan_only", is_flag=True, help="Print the plan and the longest that it could take.")
@click.option("--quiet", is_flag=True, help="Show no plan and no progress.")
@click.option(
    "--cluster",
    metavar="ADDRESS",
    callback=read_flag(parse_address),
    help="Play on the workers of this Dask scheduler, such as tls://head:8786.",
)
def command(
    path: Path,
    output: Path | None,
    workers: int | None,
    fresh: bool,
    accept: bool,
    redo: tuple[str, ...],
    redo_forfeits: bool,
    seconds: float | None,
    plan_only: bool,
    quiet: bool,
    cluster: SchedulerAddress | None,
) -> None:
    """Play a tournament's missing games, write its reports and print its leaderboard.

    Stop it at any moment: running it again continues. So does running it after adding a bot, changing one or
    raising `rounds`, which plays only the new games.

    \b
    Example:
      arena tournament tournaments/demo.yaml
    """
    deadline = inf if seconds is None else time.monotonic() + seconds - _reports_seconds(seconds)
    if fresh and (redo or redo_forfeits):
        raise click.UsageError("--fresh plays every game again, so leave out --redo and --redo-forfeits")
    if fresh and accept:
        raise click.UsageError("--fresh keeps no stored game, so leave out --accept-game-change")
    config = load_config(path, output=output)
    config = config.with_workers(workers)
    if cluster and cluster.warning:
        warn(cluster.warning)
    if accept and (accepted := accept_game_change(config, write=not plan_only)):
        click.echo(printable(accepted), err=not plan_only)
        if plan_only:
            return
    if plan_only:
        planned = dry_run(config, fresh, redo, redo_forfeits)
        for warning in dry_run_warnings(planned):
            warn(warning)
        click.echo(printable("\n".join(dry_run_lines(planned)), lines=True))
        return
    if cluster and workers:
        warn("--workers does not limit a cluster, whose workers play one game on each of their threads.")
    progress = RunProgress(quiet, deadline)
    again = ["arena", "tournament", str(path), *(["--output", str(output)] if output else [])]
    again += ["--cluster", str(cluster)] if cluster else []
    try:
        with progress, Coordinator(config, progress, fresh=fresh, cluster=cluster) as coordinator:
            coordinator.redo(redo, redo_forfeits)
            leaderboard = _play(coordinator, progress, deadline)
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(_how_to_continue(progress, again))
        raise
    click.echo(leaderboard, nl=False)
    if not coordinator.metadata.complete:
        progress.note(f"The time is up. {_how_to_continue(progress, again)}")
    progress.note(f"The report is {config.output / 'index.html'}")


def _reports_seconds(seconds: float) -> float:
    return min(max(_MIN_REPORTS_SECONDS, _REPORTS_SHARE * seconds), _MAX_REPORTS_SECONDS, seconds / 3)


def _how_to_continue(progress: RunProgress, again: list[str]) -> str:
    if progress.plan is None:
        return "No game was played. To continue, run the same command again."
    return f"{games_done(progress.plan, progress.played)} are stored. To continue, run: {shlex.join(again)}"


def _play(coordinator: Coordinator, progress: RunProgress, deadline: float) -> str:
    """Play, write the reports while the output folder is still locked, and return the leaderboard."""
    folder = coordinator.config.output
    try:
        coordinator.play() if deadline == inf else coordinator.play_until(deadline)
    except KeyboardInterrupt:
        coordinator.stop()
        write_reports_if_quick(folder)
        raise
    coordinator.stop()
    progress.finished()
    from arena.reports.files import write_reports
    from arena.reports.render import render

    return render(write_reports(folder), "table")
