"""`arena extend`: move a league's deadline later, for all or for one."""

from pathlib import Path

import click

from arena.cli._flags import warn
from arena.config.closes import moment_text
from arena.league.config import load_league_config
from arena.league.deadline import extend_deadline, find_holder, is_closed_by_organiser
from arena.text import printable


@click.command()
@click.argument("path", metavar="CONFIG", type=click.Path(path_type=Path))
@click.argument("words", metavar="TIME", nargs=-1, required=True)
@click.option("--entrant", "who", metavar="WHO", help="An entrant's id or name, or with no roster a bot's name.")
@click.option("--for", "who", hidden=True)
@click.option("--output", metavar="DIR", type=click.Path(path_type=Path), help="As given to `arena serve`.")
def command(path: Path, words: tuple[str, ...], who: str | None, output: Path | None) -> None:
    """Extend a league's deadline to TIME, whether or not the league is running.

    TIME is written as `closes` is, and has its zone if it names none. The word `none` removes the extension.

    \b
    Example:
      arena extend tournaments/league.yaml 2027-03-03 18:00 --entrant ada@example.org
    """
    config = load_league_config(path, output, None)
    typed = " ".join(words)
    holder, name = ("", "everyone") if who is None else find_holder(config, who, warn)
    until = extend_deadline(config, None if typed.lower() == "none" else typed, holder)
    click.echo(printable(f"The deadline for {name} is {moment_text(until)}."))
    if is_closed_by_organiser(config):
        warn("submissions are closed on the organiser's page, so nobody can submit until you open them there.")
