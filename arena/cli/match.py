"""`arena match`: play one game between bots."""

import json

import click

from arena.authoring.match import play_match
from arena.cli._flags import PrintWarnings, given_or_drawn_seed, move_time_flag, option_flag, seed_flag
from arena.config.overrides import config_for, entries_for, override
from arena.referee.match import Step
from arena.reports.outcome import outcome
from arena.text import printable
from arena.tournament.seeds import Seeds


@click.command()
@click.argument("game")
@click.argument("bots", metavar="BOT BOT...", nargs=-1, required=True)
@option_flag
@seed_flag
@move_time_flag
@click.option("--trace", is_flag=True, help="Show every protocol line, and the bots' chatter, on standard error.")
@click.option("--format", "form", type=click.Choice(["table", "json"], case_sensitive=False), default="table")
def command(
    game: str,
    bots: tuple[str, ...],
    options: tuple[str, ...],
    seed: int | None,
    move_time: float | None,
    trace: bool,
    form: str,
) -> None:
    """Play one game, with the bots seated in the order given.

    GAME is a game's name, or a tournament file whose settings then apply. A BOT is a path or builtin:NAME.

    \b
    Example:
      arena match remainder bots/mine.py builtin:greedy --option target=60
    """
    config = override(config_for(game), options, move_time=move_time, seats=len(bots))
    entries = entries_for(config, bots)
    names = [entry.name for entry in entries]
    setup = Seeds(given_or_drawn_seed(seed), config.game, config.settings).single(names)

    def narrate(step: Step) -> None:
        told = config.game.narrate(step.state, None, step.since) if step.number else config.game.draw(step.state, None)
        for line in told:
            click.echo(printable(line))

    watch = None if form == "json" else narrate
    record = play_match(config, setup, entries, PrintWarnings(), watch, _trace if trace else None)
    click.echo(json.dumps(record.to_json()) if form == "json" else f"\n{outcome(record)}")


def _trace(seat: int, direction: str, line: str) -> None:
    click.echo(f"{seat} {direction} {printable(line)}", err=True)
