"""`arena tune`: find better values for a bot's parameters."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from arena.authoring.compare import MAX_GAMES
from arena.authoring.comparison import ComparisonResult
from arena.authoring.output import TUNING_DRAWING
from arena.authoring.tuning.parameters import Parameter, Values, parse_parameter, show_values
from arena.authoring.tuning.tune import MIN_GAMES, TuningObserver, tune_bot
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
from arena.reports.tuning import render_tuning, write_tuning_reports
from arena.runners.cluster.address import SchedulerAddress
from arena.text import shorten


class _Progress(RunProgress, TuningObserver):
    def __init__(self, parameters: Sequence[Parameter], games: int) -> None:
        super().__init__(quiet=False)
        self._parameters, self._games = parameters, games

    def searched(self, games: int, values: Values) -> None:
        shown = shorten(show_values(self._parameters, values), 200)
        self.show(games, self._games, f"{games:,} of {self._games:,} games: {shown}")

    def compared(self, result: ComparisonResult) -> None:
        done = self._games - result.rule.max_games + result.games
        self.show(done, self._games, f"Against the start: {result.progress}")


@click.command()
@click.argument("game")
@click.argument("bot")
@click.option(
    "--param",
    "params",
    multiple=True,
    required=True,
    metavar="NAME=START:LOW..HIGH",
    help="A parameter to tune. It is whole unless a number has a decimal point. May be repeated.",
)
@click.option(
    "--games",
    required=True,
    metavar="N",
    callback=read_flag(partial(parse_whole, least=MIN_GAMES, most=MAX_GAMES)),
    help="The most games to play. A quarter of them compare the result with the start.",
)
@click.option("--against", multiple=True, metavar="BOT", help="Play this bot, and not itself. May be repeated.")
@option_flag
@seed_flag
@move_time_flag
@time_flag
@output_flag
@fresh_flag
@workers_flag
@cluster_flag
@format_flag("table", "json")
def command(
    game: str,
    bot: str,
    params: tuple[str, ...],
    games: int,
    against: tuple[str, ...],
    options: tuple[str, ...],
    seed: int | None,
    move_time: float | None,
    time: str | None,
    output: Path | None,
    fresh: bool,
    workers: int | None,
    cluster: SchedulerAddress | None,
    format: str,
) -> None:
    """Find better values for BOT's params, and test them against the start on fresh games.

    GAME is a game's name or a tournament file. With --output it can be stopped and continued.

    \b
    Example:
      arena tune remainder mine.py --param depth=2:1..6 --param risk=0.5:0..1 --games 4000
    """
    parameters = [parse_parameter(text) for text in params]
    config = override(config_for(game), options, move_time=move_time, time=time).with_workers(workers)
    entry, *opponents = entries_for(config, [bot, *against])
    with _Progress(parameters, games) as progress:
        result = tune_bot(
            config,
            entry,
            parameters,
            games,
            against=opponents,
            seed=seed,
            output=output,
            fresh=fresh,
            cluster=cluster,
            observer=progress,
        )
    click.echo(render_tuning(result, format, unicode=sys.stdout.encoding.lower().startswith("utf")), nl=False)
    if output:
        write_tuning_reports(result, output)
        progress.note(f"The drawing is {output / TUNING_DRAWING}, and the comparison is {output / 'index.html'}")
