"""`arena solve`: exact answers about a game."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from arena.cli._flags import format_flag, option_flag
from arena.config.overrides import config_for, override
from arena.errors import SettingError
from arena.games.solver import Progress
from arena.reports.solution import render_solution, why_unsolved


@click.command()
@click.argument("game")
@option_flag
@click.option("--moves", default="", metavar="M,M,...", help="Answer for the position after these moves.")
@format_flag("table", "json")
def command(game: str, options: tuple[str, ...], moves: str, format: str) -> None:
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
        raise SettingError(why_unsolved(config.game))
    with _progress() as progress:
        solution = solver.solve(config.settings, re.findall(r"[^\s,;\[\]]+", moves), progress)
    click.echo(render_solution(solution, format))


@contextmanager
def _progress() -> Iterator[Progress]:
    """Show a slow solver's progress: one line that is redrawn on a terminal, and a line now and then elsewhere."""
    on_terminal = sys.stderr.isatty()
    due = time.monotonic() + (0.5 if on_terminal else 2)

    def show(message: str) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + (0.1 if on_terminal else 5)
            click.echo(
                f"\rSolving: {message}\x1b[K" if on_terminal else f"Solving: {message}", err=True, nl=not on_terminal
            )

    try:
        yield show
    finally:
        if on_terminal:
            click.echo("\r\x1b[K", err=True, nl=False)
