"""`arena replay`: show one stored game, move by move."""

from pathlib import Path

import click

from arena.config.load import output_folder
from arena.errors import SettingError
from arena.reports.game_text import input_of, replay_lines
from arena.store.reader import open_results


@click.command()
@click.argument("results", type=click.Path(path_type=Path))
@click.argument("id")
@click.option(
    "--input",
    "seat",
    type=int,
    metavar="SEAT",
    help="Print only the lines that this seat was sent, to pipe into a bot.",
)
@click.option("--file", is_flag=True, help="Print only the file that a referee program wrote as {replay}.")
def command(results: Path, id: str, seat: int | None, file: bool) -> None:
    """Show one game move by move, with the bots' comments and debug output, and the solver's marks.

    RESULTS is a tournament file or its output folder. ID is from `arena games`; its first few digits will do.

    \b
    Example:
      arena replay tournaments/demo.yaml 3fa9c1 --input 0 | python bots/mine.py
    """
    with open_results(output_folder(results)) as stored:
        record, game = stored.record(id), stored.game
        limits, counts = stored.limits_of(record.id), stored.counts(record.id)
        settings = [stored.metadata.bot_settings.get(version, {}) for version in stored.versions_of(record.id)]
    if file and seat is not None:
        raise SettingError("--file and --input do not go together")
    if file:
        if not record.replay_file:
            raise SettingError(f"game {record.id} has no replay file. A referee program may write one, as {{replay}}")
        click.echo(record.replay_file, nl=False)
    elif seat is None:
        click.echo("\n".join(replay_lines(game, record, counts)))
    elif 0 <= seat < len(record.players):
        click.echo(input_of(game, record, seat, limits, settings[seat]).encode(), nl=False)
    else:
        raise SettingError(f"--input must be a seat of this game, from 0 to {len(record.players) - 1}, not {seat}")
