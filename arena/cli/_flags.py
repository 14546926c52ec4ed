"""The flags and the warning line that several commands share. It imports little, since light commands use it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from arena.config.quantities import parse_duration, parse_seed, parse_time_control
from arena.errors import SettingError
from arena.text import printable


def read_flag(parse: Callable[[str], Any]) -> Callable[[click.Context, click.Parameter, str | None], Any]:
    """A click callback that reads a flag's value as the tournament file would."""

    def callback(context: click.Context, flag: click.Parameter, text: str | None) -> Any:
        try:
            return None if text is None else parse(text)
        except ValueError as error:
            raise SettingError(f"{flag.opts[0]} {error}") from None

    return callback


option_flag = click.option(
    "--option", "options", multiple=True, metavar="NAME=VALUE", help="Set one of the game's options. May be repeated."
)
seed_flag = click.option(
    "--seed", metavar="N", callback=read_flag(parse_seed), help="Fix every draw. By default one is drawn and printed."
)
move_time_flag = click.option(
    "--move-time", metavar="TIME", callback=read_flag(parse_duration), help="Time for one move, such as 100ms or 2s."
)
time_flag = click.option(
    "--time", metavar="CLOCK", callback=read_flag(parse_time_control), help="A clock, such as 10+0.1, 40/60 or 1:30+1."
)


def format_flag(*formats: str, help: str | None = None) -> Callable[[Callable[..., None]], Callable[..., None]]:
    choice = click.Choice(formats, case_sensitive=False)
    return click.option("--format", type=choice, default="table", show_default=True, help=help)


def _parse_workers(text: str) -> int:
    """The number of workers. `auto` is 0, so that it can override the file's value: see `Config.with_workers`."""
    from arena.config.values import parse_workers

    return parse_workers(text) or 0


workers_flag = click.option(
    "--workers",
    metavar="N",
    callback=read_flag(_parse_workers),
    help="Games to play at a time. By default, one a core.",
)


def workers_argument(flag: int | None) -> int | str | None:
    """The value of `workers_flag` as the API takes it."""
    return "auto" if flag == 0 else flag


cluster_flag = click.option(
    "--cluster",
    metavar="ADDRESS",
    help="Play on the workers of this Dask scheduler, such as tls://head:8786.",
)
output_flag = click.option(
    "--output", metavar="DIR", type=click.Path(path_type=Path), help="Store the results here, and continue from them."
)
fresh_flag = click.option("--fresh", is_flag=True, help="Move what --output holds aside, and start again.")


def warn(message: str) -> None:
    click.echo(f"Warning: {printable(message, lines=True)}", err=True)


def given_or_drawn_seed(seed: int | None) -> int:
    """`seed`, or a new one, which is printed so that the game can be played again."""
    from arena.tournament.seeds import draw_seed

    if seed is None:
        seed = draw_seed()
        click.echo(f"Drawn: --seed {seed}", err=True)
    return seed
