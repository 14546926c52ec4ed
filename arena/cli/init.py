"""`arena init`: write a small project that is ready to run."""

import os
import shlex
from pathlib import Path

import click

from arena.authoring.starters.project import DEMO, FOLDERS, GAME_TOURNAMENT, game_files, project_files
from arena.authoring.starters.writing import make_folder, write_new
from arena.text import printable


@click.command()
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(path_type=Path))
@click.option(
    "--game", is_flag=True, help="Write a small game of your own instead, with maps, a test and a tournament."
)
def command(folder: Path, game: bool) -> None:
    """Write bots/, tournaments/demo.yaml and reports/ in DIR, ready to run.

    A file that is already there is left as it is. Any bot that you put in bots/ plays in the next run.

    \b
    Example:
      arena init cup && arena tournament cup/tournaments/demo.yaml
      arena init --game maze && arena tournament maze/tournament.yaml
    """
    for name in () if game else FOLDERS:
        make_folder(folder / name)
    lines = []  # Printed last, since a closed pipe ends the command.
    for name, contents in (game_files(folder) if game else project_files()).items():
        path = folder / name
        if os.path.lexists(path):
            lines.append(f"Kept  {printable(str(path))}, which was already there")
        else:
            write_new(path, contents)
            lines.append(f"Wrote {printable(str(path))}")
    tournament = folder / (GAME_TOURNAMENT if game else DEMO)
    click.echo("\n".join(lines))
    click.echo(f"\nNext: arena tournament {printable(shlex.quote(str(tournament)))}")
