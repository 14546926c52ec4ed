"""`arena compare`: a sequential test of whether a new bot is stronger than an old one."""

import json
import sys
from functools import partial
from pathlib import Path

import click

from arena.api.arguments import parse_number, whole
from arena.api.calls import as_command
from arena.api.comparisons import compare
from arena.authoring.compare import DEFAULT_MAX_GAMES, MAX_GAMES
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

_number_flag = partial(click.option, callback=read_flag(parse_number), show_default=True)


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
    callback=read_flag(whole(2, MAX_GAMES)),
    help="Give up as undecided after this many.",
)
@click.option(
    "--max-forfeits",
    metavar="N",
    callback=read_flag(whole(0, MAX_GAMES)),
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
    cluster: str | None,
    format: str,
) -> None:
    """Play NEW against OLD, swapping seats, until it is known whether NEW is stronger.

    GAME is a game's name or a tournament file. A bot is a path, PATH@REVISION from git, builtin:NAME, or the name of
    one of that file's bots. The verdict is stronger (exit 0), or not-stronger or undecided (exit 1). With --output it
    can be stopped and continued, and `arena report`, `games` and `replay` show its games.

    \b
    Example:
      arena compare remainder mine.py builtin:greedy --option target=60..400
      arena compare remainder mine.py mine.py@HEAD --max-forfeits 0
    """
    with as_command():
        outcome = compare(
            game,
            new,
            old,
            option=options,
            seed=seed,
            move_time=move_time,
            time=time,
            elo0=elo0,
            elo1=elo1,
            alpha=alpha,
            beta=beta,
            max_games=max_games,
            max_forfeits=max_forfeits,
            output=output,
            fresh=fresh,
            workers=workers_argument(workers),
            cluster=cluster,
            quiet=False,
        )
    click.echo(json.dumps(outcome.to_json()) if format == "json" else str(outcome))
    if format == "json" and (forfeits := outcome._forfeit_text()):
        click.echo(forfeits, err=True)
    if output:
        click.echo(printable(f"The report is {output / 'index.html'}"), err=True)
    if not outcome.passed:
        sys.stdout.flush()
        sys.exit(1)
