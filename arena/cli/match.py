"""`arena match`: play one game between bots."""

import json
from pathlib import Path

import click

from arena.api.calls import as_command
from arena.api.matches import match
from arena.cli._flags import format_flag, move_time_flag, option_flag, seed_flag, time_flag


@click.command()
@click.argument("game")
@click.argument("bots", metavar="BOT BOT...", nargs=-1, required=True)
@click.option(
    "--like",
    type=(click.Path(path_type=Path), str),
    metavar="RESULTS ID",
    help="In the place of GAME: play the start, deal and seeds of this stored game.",
)
@option_flag
@seed_flag
@move_time_flag
@time_flag
@click.option("--trace", is_flag=True, help="Show every protocol line, and the bots' debug output, on standard error.")
@click.option("--replay", metavar="FILE", help="Save what a referee program writes to its {replay} here.")
@format_flag("table", "json")
def command(
    game: str,
    bots: tuple[str, ...],
    like: tuple[Path, str] | None,
    options: tuple[str, ...],
    seed: int | None,
    move_time: float | None,
    time: str | None,
    trace: bool,
    replay: str | None,
    format: str,
) -> None:
    """Play one game, with the bots seated in the order given.

    GAME is a game's name, or a tournament file whose settings then apply. A BOT is a path, PATH@REVISION from git,
    builtin:NAME, or the name of one of that file's bots.

    \b
    Example:
      arena match remainder bots/mine.py builtin:greedy --option target=60
      arena match --like reports/demo 3fa9c1 bots/mine.py builtin:greedy
    """
    as_json = format == "json"
    with as_command():
        played = match(
            game,
            *bots,
            like=like,
            option=options,
            seed=seed,
            move_time=move_time,
            time=time,
            trace=trace,
            replay=replay,
            quiet=as_json,
        )
    click.echo(json.dumps(played.to_json()) if as_json else f"\n{played}")
