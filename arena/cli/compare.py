"""`arena compare`: a sequential test of whether a new bot is stronger than an old one."""

import math
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import click

from arena.authoring.compare import Comparison, Question
from arena.cli._flags import (
    move_time_flag,
    option_flag,
    read_flag,
    seed_flag,
    table_config,
    table_entries,
    table_guards,
    table_seed,
)
from arena.cli._progress import RunProgress
from arena.config.model import Config
from arena.config.quantities import parse_whole
from arena.config.values import parse_workers
from arena.errors import SettingError
from arena.hosting.cores import usable_cores
from arena.hosting.workspace import Workspace
from arena.rating.sprt import BOUND, Hypotheses
from arena.reports.comparison import progress_line, render_comparison
from arena.runners.local import LocalRunner
from arena.runners.runner import RunContext
from arena.text import quoted
from arena.tournament.roster import Roster
from arena.tournament.seeds import BotVersion, Seeds

MAX_GAMES = 2_000_000
MAX_HYPOTHESIS = 1000


def _parse_elo(text: str) -> float:
    try:
        elo = float(text)
    except ValueError:
        elo = math.nan
    if not abs(elo) <= MAX_HYPOTHESIS:
        raise ValueError(f"must be a number from -{MAX_HYPOTHESIS} to {MAX_HYPOTHESIS}, not {quoted(text)}")
    return elo


_elo_flag = partial(click.option, metavar="ELO", callback=read_flag(_parse_elo), show_default=True)


@click.command()
@click.argument("game")
@click.argument("new")
@click.argument("old")
@option_flag
@seed_flag
@move_time_flag
@_elo_flag("--elo0", default="0", help="A gain this small or smaller should be called not-stronger.")
@_elo_flag("--elo1", default="10", help="A gain this large or larger should be called stronger.")
@click.option(
    "--max-games",
    metavar="N",
    default="20000",
    show_default=True,
    callback=read_flag(partial(parse_whole, least=2, most=MAX_GAMES)),
    help="Give up as undecided after this many.",
)
@click.option(
    "--workers", metavar="N", callback=read_flag(parse_workers), help="Games at a time. By default, one a core."
)
@click.option(
    "--format", type=click.Choice(["table", "json"], case_sensitive=False), default="table", show_default=True
)
def command(
    game: str,
    new: str,
    old: str,
    options: tuple[str, ...],
    seed: int | None,
    move_time: float | None,
    elo0: float,
    elo1: float,
    max_games: int,
    workers: int | None,
    format: str,
) -> None:
    """Play NEW against OLD, swapping seats, until it is known whether NEW is stronger.

    GAME is a game's name or a tournament file; a bot is a path or builtin:NAME. The verdict is stronger (exit 0), or
    not-stronger or undecided (exit 1). At a true gain of --elo0 or --elo1 it is wrong about 5% of the time.

    \b
    Example:
      arena compare remainder mine.py builtin:greedy --option target=60..400
    """
    if elo0 >= elo1:
        raise SettingError(f"--elo1 ({elo1:g}) must be above --elo0 ({elo0:g})")
    config = table_config(game, options, move_time=move_time)
    entries = tuple(table_entries(config, [new, old]))
    config = replace(config, entries=entries, disqualified=(), seed=seed, workers=workers or config.workers)
    comparison = _compare(config, Hypotheses(elo0, elo1), max_games)
    click.echo(render_comparison(comparison, format), nl=False)
    if comparison.verdict != "stronger":
        sys.stdout.flush()
        sys.exit(1)


def _compare(config: Config, hypotheses: Hypotheses, max_games: int) -> Comparison:
    guards = table_guards(config)
    seeds = Seeds(table_seed(config.seed), config.game, config.settings)
    greeting = seeds.greeting(config.seats, config.limits)
    workers = min(config.workers or usable_cores(), max_games)
    with Workspace() as workspace, _Progress(quiet=False) as progress:
        roster = Roster(config, workspace.root, None)
        with LocalRunner(RunContext(config.game_spec, config.limits, guards, workspace.root), workers) as runner:
            roster.admit(runner, greeting, progress.admitting)
            if failure := next(iter(roster.excluded.values()), None):
                raise SettingError(f"{failure.bot} cannot play: {failure.reason}\n{failure.detail}".strip())
            new, old = (BotVersion(name, snapshot.version) for name, snapshot in roster.snapshots.items())
            comparison = Comparison(Question(new, old, config.seats, hypotheses, max_games))
            progress.follow(comparison, comparison.play(runner, seeds))
    return comparison


class _Progress(RunProgress):
    def follow(self, comparison: Comparison, pauses: Iterator[None]) -> None:
        """The bar is the evidence so far, of what a verdict needs."""
        try:
            for _ in pauses:
                self._show(round(100 * abs(comparison.log_ratio) / BOUND), 100, progress_line(comparison))
        except KeyboardInterrupt as interrupt:
            interrupt.add_note(f"No verdict after {progress_line(comparison)}.")
            raise
