"""`arena new`: write a working starter bot."""

import shlex
from pathlib import Path

import click

from arena.authoring.starters.bots import own_starters, starter_bot
from arena.authoring.starters.writing import write_new
from arena.config.overrides import config_for, override
from arena.text import printable


@click.command()
@click.argument("game")
@click.argument("file", type=click.Path(path_type=Path))
def command(game: str, file: Path) -> None:
    """Write a working bot for GAME, in the language of FILE's extension.

    For an extension with no starter, the error lists those that have one. Nothing is overwritten.

    \b
    Example:
      arena new remainder bots/mine.py
    """
    config = override(config_for(game))
    write_new(file, starter_bot(config, file.suffix).encode())
    is_own = file.suffix.lower() in own_starters(config.game)
    what = "It is the game's own starter." if is_own else "It plays at random: put your own ideas in choose()."
    click.echo(printable(f"Wrote {file}. {what}"))
    click.echo(printable(f"Next: {shlex.join(['arena', 'check', game, str(file)])}"))
