"""`arena replay`: show one stored game, move by move."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from textwrap import indent

import click

from arena.config.load import output_folder
from arena.errors import SettingError
from arena.games import Game
from arena.games.solver import FULL_REVIEW_BUDGET, Mistake, Review
from arena.protocols.line import LineProtocol
from arena.referee.match import Step
from arena.referee.record import Move, Record
from arena.referee.replay import replay
from arena.reports.outcome import outcome
from arena.store.reader import open_results
from arena.text import counted, duration, printable, shorten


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
def command(results: Path, id: str, seat: int | None) -> None:
    """Show one game move by move, with the bots' comments and chatter, and the solver's marks.

    RESULTS is a tournament file or its output folder. ID is from `arena games`; its first few digits will do.

    \b
    Example:
      arena replay tournaments/demo.yaml 3fa9c1 --input 0 | python bots/mine.py
    """
    with open_results(output_folder(results)) as stored:
        record, game = stored.record(id), stored.game
        limits, counts = stored.limits_of(record.id), stored.counts(record.id)
    if seat is None:
        click.echo("\n".join(_story(game, record, counts)))
    elif 0 <= seat < len(record.players):
        click.echo(LineProtocol().transcript(replay(game, record, limits=limits)[seat]).encode(), nl=False)
    else:
        raise SettingError(f"--input must be a seat of this game, from 0 to {len(record.players) - 1}, not {seat}")


def _story(game: Game, record: Record, counts: bool) -> Iterator[str]:
    solver = game.solver()
    review = solver.review(record.options, [move.move for move in record.moves], FULL_REVIEW_BUDGET) if solver else None
    options = "; ".join(f"{name} {shorten(str(value), 100)}" for name, value in record.options.items())
    yield printable(f"Game {record.id}: {game.name}, round {record.round}{'; ' if options else ''}{options}")
    yield printable("    ".join(f"Seat {number}: {seat.bot}" for number, seat in enumerate(record.players)))
    if not counts:
        yield "This game is kept, but does not count: it was redone, or the tournament file no longer schedules it."
    yield from map(printable, _steps(game, record, review))
    yield f"\n{outcome(record)}"
    if review and record.moves:
        yield f"\n{_verdict(review, len(record.moves))}"
    for number, seat in enumerate(record.players):
        if seat.debug_output:
            yield printable(f"\nChatter of seat {number}, {seat.bot}:", lines=True)
            yield indent(printable(seat.debug_output, lines=True).rstrip("\n"), "    | ", lambda line: True)


def _steps(game: Game, record: Record, review: Review | None) -> list[str]:
    lines: list[str] = []
    marks = {mistake.index: mistake for mistake in review.mistakes} if review else {}
    indexes = count()

    def watch(step: Step) -> None:
        for move in step.moves:
            index = next(indexes)
            lines.append(_move_line(index, record.players[move.seat].bot, move, marks.get(index)))
        lines.extend(f"        {line}" for line in game.narrate(step.state, None, step.since))
        if step.number == 0 or step.over:
            lines.extend(["", *game.draw(step.state, None), *[""] * (not step.over)])

    replay(game, record, watch)
    return lines


def _move_line(index: int, bot: str, move: Move, mistake: Mistake | None) -> str:
    line = f"{index + 1:>4}. {bot} plays {move.move} ({duration(move.ms / 1000)})"
    if mistake:
        line += f"  ? gives away {mistake.cost:.3g}; best was {mistake.best}"
    return f"{line}  # {move.comment}" if move.comment else line


def _verdict(review: Review, moves: int) -> str:
    if review.first_checked >= moves:
        return "This game is too large for the solver to judge."
    found = f"marks {counted(len(review.mistakes), 'mistake')} with ?" if review.mistakes else "finds no mistake"
    skipped = f" Moves before number {review.first_checked + 1} are beyond it, and are not judged."
    return f"The solver {found}.{skipped if review.first_checked else ''}"
