"""`arena tune`: find better values for a bot's parameters."""

import json
import sys
from pathlib import Path

import click

from arena.api.arguments import whole
from arena.api.calls import as_command
from arena.api.tunings import tune
from arena.authoring.compare import MAX_GAMES
from arena.authoring.output import TUNING_DRAWING
from arena.authoring.tuning.tune import MIN_GAMES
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
    workers_argument,
    workers_flag,
)
from arena.text import printable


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
    callback=read_flag(whole(MIN_GAMES, MAX_GAMES)),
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
    cluster: str | None,
    format: str,
) -> None:
    """Find better values for BOT's params, and test them against the start on fresh games.

    GAME is a game's name or a tournament file. A bot is a path, PATH@REVISION from git, builtin:NAME, or the name of
    one of that file's bots. With --output it can be stopped and continued.

    \b
    Example:
      arena tune remainder mine.py --param depth=2:1..6 --param risk=0.5:0..1 --games 4000
    """
    with as_command():
        outcome = tune(
            game,
            bot,
            param=params,
            games=games,
            against=against,
            option=options,
            seed=seed,
            move_time=move_time,
            time=time,
            output=output,
            fresh=fresh,
            workers=workers_argument(workers),
            cluster=cluster,
            quiet=False,
        )
    unicode = sys.stdout.encoding.lower().startswith("utf")
    click.echo(json.dumps(outcome.to_json()) if format == "json" else outcome._text(unicode))
    if output:
        files = f"The drawing is {output / TUNING_DRAWING}, and the comparison is {output / 'index.html'}"
        click.echo(printable(files), err=True)
