"""`arena roster`: list a league's entrants and their tokens."""

from pathlib import Path

import click

from arena.cli._flags import format_flag, warn
from arena.league.config import load_league_config
from arena.league.deadline import load_deadline
from arena.league.entrants import enrol, load_roster, personal_tokens, reissue_token
from arena.league.keyring import keyring_path
from arena.reports.roster import roster_csv, roster_table
from arena.text import counted


@click.command()
@click.argument("path", metavar="CONFIG", type=click.Path(path_type=Path))
@click.option("--tokens", "with_tokens", is_flag=True, help="Show each entrant's personal token.")
@click.option("--missing", is_flag=True, help="Only those who have no bot: the absent, failed and withdrawn.")
@click.option("--reissue", metavar="WHO", help="Give the entrant with this id or name a new token, and end the old.")
@click.option("--output", metavar="DIR", type=click.Path(path_type=Path), help="As given to `arena serve`.")
@format_flag("table", "csv")
def command(
    path: Path, with_tokens: bool, missing: bool, reissue: str | None, output: Path | None, format: str
) -> None:
    """List the entrants on a league's roster, whether or not the league is running.

    \b
    Example:
      arena roster tournaments/league.yaml --tokens --format csv
    """
    config = load_league_config(path, output, None)
    with_tokens |= reissue is not None
    roster = enrol(config) if with_tokens else load_roster(config)
    shown = [one for one in roster.entrants if not missing or one.has_no_bot]
    tokens = personal_tokens(config, roster) if with_tokens else None
    if reissue is not None:
        shown = [roster.find(reissue)]
        tokens = {shown[0].name: reissue_token(config, shown[0])}
        click.echo("The old token no longer works. This is the new one.", err=True)
    for warning in roster.warnings:
        warn(warning)
    if tokens is not None and (lost := sum(one.name not in tokens for one in shown)):
        warn(
            f"{counted(lost, 'token')} cannot be shown, as {keyring_path()} has no copy for {config.output}. "
            "Each still works. --reissue replaces one."
        )
    render = roster_csv if format == "csv" else roster_table
    click.echo(render(roster, shown, load_deadline(config), tokens), nl=False)
