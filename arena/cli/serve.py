"""`arena serve`: a league, with submissions and play in a browser."""

import shlex
from functools import partial
from pathlib import Path

import click

from arena.api.progress import RunProgress
from arena.cli._flags import warn, workers_flag
from arena.config.closes import moment_text
from arena.config.load import output_folder
from arena.config.model import Config
from arena.errors import SettingError
from arena.league.address import ListenAddress
from arena.league.config import load_league_config, startup_warnings
from arena.league.deadline import load_deadline
from arena.league.tokens import ENTRANTS_VARIABLE, ORGANISER_VARIABLE, Tokens, environment_token, find_tokens
from arena.reports.exporting.kit import zipped_kit
from arena.text import printable
from arena.tournament.game_change import accept_game_change


@click.command()
@click.argument("path", metavar="CONFIG", type=click.Path(path_type=Path))
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other machines connect.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 takes any free one.")
@click.option("--url", metavar="URL", help="The address that people use, if it is a proxy's or has a domain name.")
@click.option("--output", metavar="DIR", type=click.Path(path_type=Path), help="The folder for the results.")
@workers_flag
@click.option("--fresh", is_flag=True, help="Move the old games aside. The submitted bots and their keys stay.")
@click.option(
    "--accept-game-change",
    "accept",
    is_flag=True,
    help="Go on with changed code if it plays all stored games the same.",
)
def command(
    path: Path,
    host: str,
    port: int,
    url: str | None,
    output: Path | None,
    workers: int | None,
    fresh: bool,
    accept: bool,
) -> None:
    """Run a round-robin, a gauntlet or an adaptive tournament as a league, until Ctrl-C.

    It plays what is missing, shows the standings live, takes bots from `arena submit BOT URL` and from its page, and
    lets anybody play in a browser. The tokens are ARENA_TOKEN and ARENA_ADMIN_TOKEN, or are made and printed.

    \b
    Example:
      arena serve tournaments/league.yaml --host 0.0.0.0
    """
    try:
        from arena.web.processes import run_league
    except ImportError as error:
        raise SettingError(
            f"arena serve needs the serve extra ({error}). In Arena's folder, run: pip install '.[serve]'"
        ) from None
    if fresh and accept:
        raise click.UsageError("--fresh keeps no stored game, so leave out --accept-game-change")
    config = load_league_config(path, output, workers)
    if accept and (accepted := accept_game_change(config)):
        click.echo(printable(accepted), err=True)
    if config.kit.offered:
        zipped_kit(config)  # A mistake in `kit` is told now, and not to the first entrant who asks for it.
    for warning in startup_warnings(config):
        warn(warning)
    address = ListenAddress(host, port, url)
    tokens = find_tokens(config.output, warn)
    try:
        with _StartupProgress(quiet=False) as progress:
            run_league(config, address, tokens, progress, fresh, partial(_announce, config, address, tokens))
    except KeyboardInterrupt as interrupt:
        again = "run it again without --fresh" if fresh else "run it again"
        interrupt.add_note(f"The bots and the stored games are safe. To continue, {again}.")
        raise


class _StartupProgress(RunProgress):
    """Shows progress until play begins, and then only warnings: a league plays for days, and its page shows that."""

    def planned(self, plan: object) -> None:
        self.__exit__()

    def progressed(self, pace: object) -> None:
        pass


def _announce(config: Config, address: ListenAddress, tokens: Tokens, sandboxed: bool) -> None:
    """Print the address and the tokens. One from the environment is not repeated, as this may go to a log."""
    if not sandboxed:
        warn("the league takes no submissions, because bots do not have the full sandbox here.")
    if not address.is_private and not address.url.startswith("https:"):
        warn("tokens and keys will cross the network unencrypted. Off a network that you trust, use a TLS proxy.")
    entrants = f"from {ENTRANTS_VARIABLE}" if environment_token(ENTRANTS_VARIABLE) else tokens.entrants
    organiser = f"from {ORGANISER_VARIABLE}" if environment_token(ORGANISER_VARIABLE) else tokens.organiser
    listing = f"arena roster {shlex.quote(str(config.path))} --tokens"
    if config.output != output_folder(config.path):
        listing += f" --output {shlex.quote(str(config.output))}"
    behind = f" (listening at {address.local_url})" if address.url != address.local_url else ""
    name = "" if config.roster else " --name NAME"
    lines = [
        f"{config.name} is at {address.url}{behind}",
        f"  Entrants' tokens:   {listing}" if config.roster else f"  Entrants' token:    {entrants}",
        f"  Organiser's token:  {organiser}",
        f"  To submit:          arena submit BOT {shlex.quote(address.url)} --token TOKEN{name}",
        f"  Organiser's page:   {address.url}#/organiser",
        *([f"  Submissions close:  {moment_text(deadline.closes)}"] if (deadline := load_deadline(config)) else []),
        "Ctrl-C stops it.",
    ]
    click.echo("\n".join(map(printable, lines)))
