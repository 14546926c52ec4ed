"""`arena match`: play one game between bots."""

import json
from functools import partial

import click

from arena.cli._flags import move_time_flag, open_table, option_flag, seed_flag, table_config, table_entries, table_seed
from arena.referee.match import Step, play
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
    config = table_config(game, options, move_time=move_time, players=len(bots))
    entries = table_entries(config, bots)
    names = [entry.name for entry in entries]
    setup = Seeds(table_seed(seed), config.game, config.settings).single(names)

    def narrate(step: Step) -> None:
        told = config.game.narrate(step.state, None, step.since) if step.number else config.game.draw(step.state, None)
        for line in told:
            click.echo(printable(line))

    with open_table(config, entries) as table:
        players = [table.player(name, partial(_trace, seat) if trace else None) for seat, name in enumerate(names)]
        record = play(config.game, setup, players, config.limits, None if form == "json" else narrate)
    click.echo(json.dumps(record.to_json()) if form == "json" else f"\n{outcome(record)}")


def _trace(seat: int, direction: str, line: str) -> None:
    click.echo(f"{seat} {direction} {printable(line)}", err=True)
