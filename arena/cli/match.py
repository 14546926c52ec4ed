"""`arena match`: play one game between bots."""

import json
from pathlib import Path

import click

from arena.authoring.match import play_match, stored_start, with_bots
from arena.cli._flags import format_flag, given_or_drawn_seed, move_time_flag, option_flag, seed_flag, time_flag
from arena.cli._warnings import PrintWarnings
from arena.config.overrides import config_for, entries_for, override
from arena.referee.match import Step
from arena.reports.game_text import outcome
from arena.text import printable
from arena.tournament.seeds import Seeds


@click.command()
@click.argument("game")
@click.argument("bots", metavar="BOT BOT...", nargs=-1, required=True)
@click.option(
    "--like",
    type=(click.Path(path_type=Path), str),
    metavar="RESULTS ID",
    help="In the place of GAME: play the start, deal and seeds of this stored game.",
)
@option_flag
@seed_flag
@move_time_flag
@time_flag
@click.option("--trace", is_flag=True, help="Show every protocol line, and the bots' debug output, on standard error.")
@format_flag("table", "json")
def command(
    game: str,
    bots: tuple[str, ...],
    like: tuple[Path, str] | None,
    options: tuple[str, ...],
    seed: int | None,
    move_time: float | None,
    time: str | None,
    trace: bool,
    format: str,
) -> None:
    """Play one game, with the bots seated in the order given.

    GAME is a game's name, or a tournament file whose settings then apply. A BOT is a path or builtin:NAME.

    \b
    Example:
      arena match remainder bots/mine.py builtin:greedy --option target=60
      arena match --like reports/demo 3fa9c1 bots/mine.py builtin:greedy
    """
    if like:
        if options or seed is not None:
            raise click.UsageError("--like takes the options and seeds of its game, so leave out --option and --seed")
        config, stored = stored_start(*like)
        config = override(config, move_time=move_time, time=time)
        entries = entries_for(config, [game, *bots])
        setup = with_bots(stored, [entry.name for entry in entries])
    else:
        config = override(config_for(game), options, move_time=move_time, time=time, seats=len(bots))
        entries = entries_for(config, bots)
        setup = Seeds(given_or_drawn_seed(seed), config.game, config.settings).single([one.name for one in entries])

    def narrate(step: Step) -> None:
        lines = config.game.narrate(step.state, None, step.since) if step.number else config.game.draw(step.state, None)
        for line in lines:
            click.echo(printable(line))

    watch = None if format == "json" else narrate
    record = play_match(config, setup, entries, PrintWarnings(), watch, _trace if trace else None)
    click.echo(json.dumps(record.to_json()) if format == "json" else f"\n{outcome(record)}")


def _trace(seat: int, direction: str, line: str) -> None:
    click.echo(f"{seat} {direction} {printable(line)}", err=True)
