"""`arena submit`: check a bot and enter it."""

import shlex
import sys
from pathlib import Path

import click

from arena.cli.check import passes_check
from arena.config.submission import Submission
from arena.text import printable


@click.command()
@click.argument("bot")
@click.argument("target", metavar="CONFIG")
@click.option("--name", metavar="NAME", help="The bot's name. Default: its file's, without the extension.")
@click.option("--replace", is_flag=True, help="Take the place of the bot that has this name, whose copy is kept aside.")
def command(bot: str, target: str, name: str | None, replace: bool) -> None:
    """Check BOT under a tournament file's settings, and enter it.

    The bot is copied into entries/ beside the file and added to its `bots`. If the check fails, nothing changes and
    the exit code is 1.

    \b
    Example:
      arena submit mine.py tournaments/demo.yaml --name alice
    """
    _enter_in_file(bot, Path(target), name, replace)


def _enter_in_file(bot: str, file: Path, name: str | None, replace: bool) -> None:
    submission = Submission(bot, file, name, replace)
    if not passes_check(submission.config, submission.entry):
        click.echo("\nIt was not entered, and nothing was changed.")
        sys.exit(1)
    click.echo()
    for sentence in [*submission.enter(), f"Next: arena tournament {shlex.quote(str(file))}"]:
        click.echo(printable(sentence))
