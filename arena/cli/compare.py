"""`arena compare`: a sequential test of whether a new bot is stronger than an old one."""

import math
import sys
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from functools import partial

import click

from arena.authoring.compare import Comparison, compare_bots
from arena.cli._flags import (
    format_flag,
    given_or_drawn_seed,
    move_time_flag,
    option_flag,
    read_flag,
    seed_flag,
    time_flag,
    workers_flag,
)
from arena.cli._progress import RunProgress
from arena.config.overrides import config_for, entries_for, override
from arena.config.quantities import parse_whole
from arena.errors import SettingError
from arena.rating.sprt import LLR_BOUND, Hypotheses
from arena.reports.comparison import progress_line, render_comparison
from arena.text import quoted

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
@time_flag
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
@workers_flag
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
    config = override(config_for(game), options, move_time=move_time, time=time)
    entries = tuple(entries_for(config, [new, old]))
    config = replace(config, entries=entries).with_workers(workers)
    seed = given_or_drawn_seed(seed)
    with RunProgress(quiet=False) as progress:
        comparison = _follow(progress, compare_bots(config, seed, Hypotheses(elo0, elo1), max_games, progress))
    click.echo(render_comparison(comparison, format), nl=False)
    if comparison.verdict != "stronger":
        sys.stdout.flush()
        sys.exit(1)


def _follow(progress: RunProgress, updates: Generator[Comparison, None, None]) -> Comparison:
    """Show the evidence so far as a share of what a verdict needs, and return the finished comparison."""
    comparison = None
    try:
        with closing(updates):
            for comparison in updates:
                progress.show(round(100 * abs(comparison.log_ratio) / LLR_BOUND), 100, progress_line(comparison))
    except KeyboardInterrupt as interrupt:
        if comparison:
            interrupt.add_note(f"No verdict after {progress_line(comparison)}.")
        raise
    assert comparison
    return comparison
