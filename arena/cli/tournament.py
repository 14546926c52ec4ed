"""`arena tournament`: play the missing games, write the reports and print the leaderboard."""

from pathlib import Path

import click

from arena.api.arguments import read_cluster
from arena.api.calls import as_command
from arena.api.tournaments import check_flags, check_no_redo, parse_run_time, ready_to_play, tournament
from arena.cli._flags import cluster_flag, read_flag, warn, workers_argument, workers_flag
from arena.config.championship import Championship, load_championship
from arena.config.load import load_config
from arena.config.model import Config
from arena.reports.progress import dry_run_lines, dry_run_warnings
from arena.text import listed, printable
from arena.tournament.championship import ChampionshipIndex
from arena.tournament.game_change import accept_game_change
from arena.tournament.plan import dry_run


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
    callback=read_flag(parse_run_time),
    help="Stop in this time, such as 90min or 2h, and report the games so far.",
)
@click.option("--dry-run", "plan_only", is_flag=True, help="Print the plan and the longest that it could take.")
@click.option("--quiet", is_flag=True, help="Show no plan and no progress.")
@cluster_flag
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
    cluster: str | None,
) -> None:
    """Play a tournament's missing games, write its reports and print its leaderboard.

    Stop it at any moment: running it again continues. So does running it after adding a bot, changing one or
    raising `rounds`, which plays only the new games. A championship's file plays each of its tournaments in turn.

    \b
    Example:
      arena tournament tournaments/demo.yaml
    """
    if plan_only:
        check_flags(fresh, accept, bool(redo or redo_forfeits))
        if (address := read_cluster(cluster)) and address.warning:
            warn(address.warning)
        if championship := load_championship(path, output):
            check_no_redo(redo)
            _print_plans(championship, workers, fresh, accept, redo_forfeits)
        else:
            _print_plan(load_config(path, output=output).with_workers(workers), fresh, accept, redo, redo_forfeits)
        return
    with as_command():
        results = tournament(
            path,
            output=output,
            workers=workers_argument(workers),
            fresh=fresh,
            accept_game_change=accept,
            redo=redo,
            redo_forfeits=redo_forfeits,
            for_=seconds,
            cluster=cluster,
            quiet=quiet,
        )
    click.echo(str(results), nl=False)
    if not quiet:
        click.echo(printable(f"The report is {results.path / 'index.html'}"), err=True)


def _print_plans(championship: Championship, workers: int | None, fresh: bool, accept: bool, forfeits: bool) -> None:
    index, configs = ChampionshipIndex.of(championship), championship.load_tournaments()
    unfinished: set[Path] = set()
    for number, (member, config) in enumerate(zip(championship.members, configs, strict=True), 1):
        heading = f"Tournament {number} of {len(configs)}: {config.path.name}, weight {float(member.weight):g}"
        click.echo("\n" * (number > 1) + printable(heading))
        if awaited := [source.label for source in config.sources if source.config.path in unfinished]:
            click.echo(f"It takes bots from {listed(awaited)}, so it can be planned only when those games are played.")
            unfinished.add(config.path)
        elif _print_plan(config.with_workers(workers), fresh or config.output in index.outdated, accept, (), forfeits):
            unfinished.add(config.path)


def _print_plan(config: Config, fresh: bool, accept: bool, redo: tuple[str, ...], redo_forfeits: bool) -> bool:
    """Print one tournament's plan, and return whether it has games to play."""
    if accept and (accepted := accept_game_change(config, write=False)):
        click.echo(printable(accepted))
        return False
    planned = dry_run(ready_to_play(config, fresh), fresh, redo, redo_forfeits)
    for warning in dry_run_warnings(planned):
        warn(warning)
    click.echo(printable("\n".join(dry_run_lines(planned)), lines=True))
    return bool(planned.plan.missing)
