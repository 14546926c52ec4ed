"""`arena tournament`: play the missing games, write the reports and print the leaderboard."""

import shlex
from dataclasses import replace
from pathlib import Path

import click

from arena.cli._flags import read_flag, warn, workers_flag
from arena.cli._progress import RunProgress
from arena.config.load import load_config
from arena.reports.interrupted import write_reports_if_quick
from arena.reports.progress import dry_run_lines, dry_run_warnings, games_done
from arena.runners.cluster.address import SchedulerAddress, parse_address
from arena.text import printable
from arena.tournament.coordinator import Coordinator
from arena.tournament.plan import dry_run


@click.command()
@click.argument("path", metavar="CONFIG", type=click.Path(path_type=Path))
@click.option("--output", metavar="DIR", type=click.Path(path_type=Path), help="The folder for the results.")
@workers_flag
@click.option("--fresh", is_flag=True, help="Move the old results aside and start again. Nothing is deleted.")
@click.option("--redo", multiple=True, metavar="NAME", help="Set a bot's games aside and play them again.")
@click.option("--redo-forfeits", is_flag=True, help="Set every forfeited game aside and play it again.")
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
    redo: tuple[str, ...],
    redo_forfeits: bool,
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
    if fresh and (redo or redo_forfeits):
        raise click.UsageError("--fresh plays every game again, so leave out --redo and --redo-forfeits")
    config = load_config(path, output=output)
    config = replace(config, workers=workers or config.workers)
    if cluster and cluster.warning:
        warn(cluster.warning)
    if plan_only:
        planned = dry_run(config, fresh, redo, redo_forfeits)
        for warning in dry_run_warnings(planned):
            warn(warning)
        click.echo(printable("\n".join(dry_run_lines(planned)), lines=True))
        return
    if cluster and workers:
        warn("--workers does not limit a cluster, whose workers play one game on each of their threads.")
    progress = RunProgress(quiet)
    try:
        with progress, Coordinator(config, progress, fresh=fresh, cluster=cluster) as coordinator:
            coordinator.redo(redo, redo_forfeits)
            leaderboard = _play(coordinator, progress)
    except KeyboardInterrupt as interrupt:
        if progress.plan:
            again = ["arena", "tournament", str(path), *(["--output", str(output)] if output else [])]
            again += ["--cluster", str(cluster)] if cluster else []
            stored = games_done(progress.plan, progress.played)
            interrupt.add_note(f"{stored} are stored. To continue, run: {shlex.join(again)}")
        else:
            interrupt.add_note("No game was played. To continue, run the same command again.")
        raise
    click.echo(leaderboard, nl=False)
    progress.note(f"The report is {config.output / 'index.html'}")


def _play(coordinator: Coordinator, progress: RunProgress) -> str:
    """Play, write the reports while the output folder is still locked, and return the leaderboard."""
    folder = coordinator.config.output
    try:
        coordinator.play()
    except KeyboardInterrupt:
        coordinator.stop()
        write_reports_if_quick(folder)
        raise
    coordinator.stop()
    progress.finished()
    from arena.reports.files import write_reports
    from arena.reports.render import render

    return render(write_reports(folder), "table")
