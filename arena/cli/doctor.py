"""`arena doctor`: check this machine, and a tournament's output folder, before a run."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from arena.config.load import load_config, output_folder
from arena.config.single_game import default_config
from arena.doctor.examine import examine_championship, examine_machine, examine_output_folder, examine_tournament
from arena.doctor.finding import Finding
from arena.doctor.machine import examine_output
from arena.store.database import FILE
from arena.text import counted, printable
from arena.tournament.championship import find_championship

_ANY_GAME = "remainder"
_INDENT = "\n" + " " * 23


@click.command()
@click.argument("path", metavar="[CONFIG]", required=False, type=click.Path(path_type=Path))
@click.option("--repair", is_flag=True, help="Replace damaged results by what is whole in them. Nothing is deleted.")
def command(path: Path | None, repair: bool) -> None:
    """Check the guards, the cores, the free space, each language and the stored results.

    With CONFIG, its limits, bots and output folder apply. Given an output folder instead, only that is checked. The
    exit code is 1 if there is a problem, and each comes with its cure.

    \b
    Example:
      arena doctor tournaments/demo.yaml
    """
    if repair and path is None:
        raise click.UsageError("--repair needs a tournament file or its output folder")
    problems = 0
    for subject, text, cure in _findings(path, repair):
        problems += bool(cure)
        lines = printable(f"{text}\nCure: {cure}" if cure else text, lines=True).replace("\n", _INDENT)
        click.echo(f"{'PROBLEM' if cure else 'ok':<9}{printable(subject):<13} {lines}")
    click.echo(f"\n{counted(problems, 'problem') if problems else 'No problem'} found.")
    if problems:
        sys.exit(1)


def _findings(path: Path | None, repair: bool) -> Iterator[Finding]:
    if path is None:
        yield from examine_machine(default_config(_ANY_GAME))
        yield from examine_output(Path.cwd())
    elif index := find_championship(path):
        yield from examine_championship(index.championship, not os.path.isdir(path), repair)
    elif os.path.isdir(path) or path.name == FILE:
        yield from examine_output_folder(output_folder(path), repair)
    else:
        yield from examine_tournament(load_config(path, league=True), repair)
