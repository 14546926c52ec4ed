"""`arena submit`: check a bot and enter it, in a tournament file or in a running league."""

import os
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, urlsplit

import click

from arena.authoring.submit import FileSubmission
from arena.cli._flags import warn
from arena.cli.check import passes_check
from arena.config.naming import find_revision
from arena.entries.entry import CannotPlay
from arena.entries.revisions import files_at
from arena.errors import SettingError
from arena.league.address import league_url
from arena.league.keyring import keyring_path
from arena.league.tokens import ENTRANTS_VARIABLE
from arena.text import printable, quoted

_NOT_ENTERED = "\nIt was not entered, and nothing was changed."


@click.command()
@click.argument("bot")
@click.argument("target", metavar="CONFIG|URL")
@click.option("--name", metavar="NAME", help="The bot's name. Default: its file's, without the extension.")
@click.option("--replace", is_flag=True, help="In a file, replace the bot of this name. Its copy is kept aside.")
@click.option("--token", metavar="TOKEN", help=f"The league's token, or your own. Default: ${ENTRANTS_VARIABLE}.")
@click.option("--key", metavar="KEY", help="The key of a name in a league. Default: the one remembered.")
def command(bot: str, target: str, name: str | None, replace: bool, token: str | None, key: str | None) -> None:
    """Check BOT and enter it in a tournament file, or in the league at URL.

    With a file, the bot is copied into entries/ beside it and added to its `bots`. A league gives the first
    submission of a name a key, which is remembered and lets you send new versions. If the check fails, nothing
    changes and the exit code is 1. BOT may be PATH@REVISION, from git.

    \b
    Example:
      arena submit mine.py tournaments/demo.yaml --name alice
      arena submit mine.py http://192.168.1.5:8000 --token TOKEN --name alice
    """
    with _files_of(bot) as files:
        _enter(files, target, name, replace, token, key)


@contextmanager
def _files_of(bot: str) -> Iterator[str]:
    """BOT, or for PATH@REVISION a temporary copy."""
    if (found := find_revision(bot, Path.cwd())) is None:
        yield bot
        return
    name, path, revision = found
    try:
        with files_at(path, revision) as copy:
            yield str(copy)
    except CannotPlay as failure:
        raise SettingError(f"{name} {failure}") from None


def _enter(bot: str, target: str, name: str | None, replace: bool, token: str | None, key: str | None) -> None:
    if re.match(r"\s*\w+://", target):
        _enter_in_league(bot, league_url(target), name, token, key)
    elif token is not None or key is not None or (re.fullmatch(r"[\w.-]+:\d+/?", target) and not Path(target).exists()):
        raise SettingError(f"{quoted(target)} is not a league's address, which begins with http:// or https://")
    else:
        _enter_in_file(bot, Path(target), name, replace)


def _enter_in_file(bot: str, file: Path, name: str | None, replace: bool) -> None:
    submission = FileSubmission(bot, file, name, replace)
    if not passes_check(submission.config, submission.entry):
        click.echo(_NOT_ENTERED)
        sys.exit(1)
    click.echo()
    for sentence in [*submission.enter(), f"Next: arena tournament {shlex.quote(str(file))}"]:
        click.echo(printable(sentence))


def _ask_name(file_name: str) -> str:
    """Ask a person for the bot's name. A script gets the file's."""
    if not _was_typed():
        return file_name
    return str(click.prompt("A name for your bot (the same each time)", err=True))


def _was_typed() -> bool:
    """Whether a person typed this command at a shell, and can see and answer a question.

    A script may have a terminal too. But only an interactive shell makes each command a foreground job of its own.
    """
    try:
        return all(os.tcgetpgrp(stream) == os.getpid() != os.getsid(0) for stream in (0, 1, 2))
    except OSError:
        return False


def _enter_in_league(bot: str, url: str, name: str | None, token: str | None, key: str | None) -> None:
    from arena.league.client import LeagueSubmission

    submission = LeagueSubmission(bot, url, name, token, key, _ask_name)
    click.echo(printable(f"Sending {submission.name} to {urlsplit(url).netloc}, to be checked there..."), err=True)
    receipt, key_saved = submission.send(warn)
    if name is not None and receipt.bot.casefold() != submission.name.casefold():
        warn(f"in this league the roster names each bot, so it is called {quoted(receipt.bot)}.")
    click.echo(printable(receipt.verdict, lines=True))
    if not receipt.accepted:
        click.echo(_NOT_ENTERED)
        sys.exit(1)
    click.echo()
    click.echo(printable(f"{receipt.bot} is in the league: {url}#/bot/{quote(receipt.bot, safe='')}"))
    if receipt.replaced:
        click.echo("It has replaced the earlier version.")
    if receipt.key:
        where = f"It is saved in {keyring_path()}" if key_saved else "Write it down"
        click.echo(printable(f"Its key is {receipt.key}"))
        click.echo(printable(f"{where}. You need it to send a new version from elsewhere, or to read debug output."))
