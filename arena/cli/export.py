"""`arena export`: writes grades and each entrant's feedback, or the kit for practice."""

from collections import Counter
from pathlib import Path

import click

from arena.cli._flags import warn
from arena.config.load import load_config
from arena.errors import SettingError
from arena.reports.exporting.hand_back import ENTRANTS, hand_back
from arena.reports.exporting.kit import PRACTICE, export_kit
from arena.text import counted, printable


@click.command()
@click.argument("results", type=click.Path(path_type=Path))
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--kit", is_flag=True, help="Write the kit for practice at home. RESULTS is then a tournament file.")
@click.option("--output", metavar="DIR", type=click.Path(path_type=Path), help="As given when the games were played.")
def command(results: Path, folder: Path, kit: bool, output: Path | None) -> None:
    """Write grades.csv and a folder to send to each entrant, or with --kit what entrants need to practise.

    RESULTS is the file of a tournament, a league or a championship, or its output folder. DIR must be new, empty or an
    earlier export, which is moved aside.

    \b
    Example:
      arena export tournaments/demo.yaml marks
      arena export --kit tournaments/demo.yaml kit
    """
    if kit:
        if output or results.is_dir():
            raise SettingError("a kit is made from a tournament file alone. Give that file, and no --output")
        earlier = export_kit(load_config(results, league=True), folder)
        lines = [
            f"The kit is in {folder}. Look through it before you hand it out.",
            f"To try a copy of it: arena tournament {PRACTICE}",
        ]
    else:
        grades, warnings, earlier = hand_back(results, folder, output)
        for warning in warnings:
            warn(warning)
        statuses = ", ".join(f"{n:,} {status}" for status, n in Counter(one.status for one in grades).items())
        lines = [
            f"{folder / 'grades.csv'} has {counted(len(grades), 'row')}{': ' * bool(grades)}{statuses}.",
            f"Send each entrant their own folder of {folder / ENTRANTS}, and keep the rest private.",
        ]
    for line in [*lines, *[f"The earlier export is now {earlier}."] * bool(earlier)]:
        click.echo(printable(line))
