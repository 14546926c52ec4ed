"""`arena compare`: a sequential test of whether a new bot is stronger than an old one."""

import sys
from functools import partial
from pathlib import Path

import click

from arena.authoring.compare import DEFAULT_MAX_GAMES, MAX_GAMES, ComparisonObserver, compare_bots
from arena.authoring.comparison import ComparisonResult
from arena.cli._flags import (
    cluster_flag,
    format_flag,
    fresh_flag,
    move_time_flag,
    option_flag,
    output_flag,
    read_flag,
    seed_flag,
    time_flag,
    workers_flag,
)
from arena.cli._progress import RunProgress
from arena.config.overrides import config_for, entries_for, override
from arena.config.quantities import parse_whole
from arena.rating.sprt import Hypotheses
from arena.reports.comparison import forfeit_lines, render_comparison, write_comparison_reports
from arena.runners.cluster.address import SchedulerAddress
from arena.text import quoted


class _Progress(RunProgress, ComparisonObserver):
    def compared(self, result: ComparisonResult) -> None:
        """Show the evidence so far as a share of what a verdict needs."""
        ratio = result.log_ratio
        self.show(round(100 * ratio / result.rule.hypotheses.bounds[ratio > 0]), 100, result.progress)


def _parse_number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise ValueError(f"must be a number, not {quoted(text)}") from None


_number_flag = partial(click.option, callback=read_flag(_parse_number), show_default=True)


@click.command()
@click.argument("game")
@click.argument("new")
@click.argument("old")
@option_flag
@seed_flag
@move_time_flag
@time_flag
@_number_flag("--elo0", metavar="ELO", default="0", help="A gain this small or smaller should be called not-stronger.")
@_number_flag("--elo1", metavar="ELO", default="10", help="A gain this large or larger should be called stronger.")
@_number_flag("--alpha", metavar="P", default="0.05", help="The chance of stronger at a true gain of --elo0.")
@_number_flag("--beta", metavar="P", default="0.05", help="The chance of not-stronger at a true gain of --elo1.")
@click.option(
    "--max-games",
    metavar="N",
    default=str(DEFAULT_MAX_GAMES),
    show_default=True,
    callback=read_flag(partial(parse_whole, least=2, most=MAX_GAMES)),
    help="Give up as undecided after this many.",
)
@click.option(
    "--max-forfeits",
    metavar="N",
    callback=read_flag(partial(parse_whole, least=0, most=MAX_GAMES)),
    help="Exit 1 if NEW forfeits more often than this, whatever the verdict.",
)
@output_flag
@fresh_flag
@workers_flag
@cluster_flag
@format_flag("table", "json")
def command(
    game: str,
    new: str,
    old: str,
    options: tuple[str, ...],
    seed: int | None,
    move_time: float | None,
    time: str | None,
    elo0: float,
    elo1: float,
    alpha: float,
    beta: float,
    max_games: int,
    max_forfeits: int | None,
    output: Path | None,
    fresh: bool,
    workers: int | None,
    cluster: SchedulerAddress | None,
    format: str,
) -> None:
    """Play NEW against OLD, swapping seats, until it is known whether NEW is stronger.

    GAME is a game's name or a tournament file; a bot is a path or builtin:NAME. The verdict is stronger (exit 0), or
    not-stronger or undecided (exit 1). With --output it can be stopped and continued, and `arena report`, `games` and
    `replay` show its games.

    \b
    Example:
      arena compare remainder mine.py builtin:greedy --option target=60..400
    """
    config = override(config_for(game), options, move_time=move_time, time=time).with_workers(workers)
    new_entry, old_entry = entries_for(config, [new, old])
    with _Progress(quiet=False) as progress:
        result = compare_bots(
            config,
            new_entry,
            old_entry,
            Hypotheses(elo0, elo1, alpha, beta),
            max_games=max_games,
            max_forfeits=max_forfeits,
            seed=seed,
            output=output,
            fresh=fresh,
            cluster=cluster,
            observer=progress,
        )
    click.echo(render_comparison(result, format), nl=False)
    for line in forfeit_lines(result) if format == "json" else ():
        click.echo(line, err=True)
    if output:
        write_comparison_reports(output)
        progress.note(f"The report is {output / 'index.html'}")
    if not result.passed:
        sys.stdout.flush()
        sys.exit(1)
