"""`arena solve`: exact answers about a game."""

import json
import re
import shutil
import sys
import textwrap
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from arena.cli._flags import option_flag
from arena.config.overrides import config_for, override
from arena.errors import SettingError
from arena.games.solver import Progress, SolutionTable
from arena.reports.table import terminal_table
from arena.text import printable

_WIDEST = 100


@click.command()
@click.argument("game")
@option_flag
@click.option("--moves", default="", metavar="M,M,...", help="Answer for the position after these moves.")
@click.option("--format", "form", type=click.Choice(["table", "json"], case_sensitive=False), default="table")
def command(game: str, options: tuple[str, ...], moves: str, form: str) -> None:
    """Give exact answers about GAME: Remainder's five questions, or Modulo's equilibrium.

    A range or a list of Remainder targets gives a table of openings. Modulo's moves go round by round, seat 0 first.

    \b
    Example:
      arena solve remainder --moves 17,20
      arena solve remainder --option target=60..80
      arena solve modulo --moves "4,5,6 2,3,7"
    """
    config = override(config_for(game), options)
    solver = config.game.solver()
    if solver is None:
        reason = ": it has chance and hidden information" if config.game.hidden_deal else ""
        raise SettingError(
            f"there is no exact solution of {config.game.name}{reason}. "
            "To learn which of two bots plays it better, use `arena compare`."
        )
    with _progress() as progress:
        solution = solver.solve(config.settings, re.findall(r"[^\s,;\[\]]+", moves), progress)
    click.echo(json.dumps(solution.data) if form == "json" else "\n\n".join(map(_shown, solution.text)))


def _shown(part: str | SolutionTable) -> str:
    if isinstance(part, SolutionTable):
        return terminal_table(part.headers, part.rows, part.align)
    width = min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST)
    return "\n".join(textwrap.fill(printable(line), width) for line in part.split("\n"))


@contextmanager
def _progress() -> Iterator[Progress]:
    """Silent for quick work. Then one line that is redrawn on a terminal, and a line now and then elsewhere."""
    live = sys.stderr.isatty()
    due = time.monotonic() + (0.5 if live else 2)

    def show(news: str) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + (0.1 if live else 5)
            click.echo(f"\rSolving: {news}\x1b[K" if live else f"Solving: {news}", err=True, nl=not live)

    try:
        yield show
    finally:
        if live:
            click.echo("\r\x1b[K", err=True, nl=False)
