"""One game as text, as `arena match` and `arena replay` print it."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import indent
from typing import Any

from arena.games import Game
from arena.games.adapters.program.command import seed_of
from arena.games.seat_names import with_named_labels, with_names
from arena.games.solver import FULL_REVIEW_BUDGET, Mistake, Review
from arena.protocols import DEFAULT_PROTOCOL, PROTOCOLS
from arena.referee.limits import Limits
from arena.referee.match import Step
from arena.referee.player import Greeting
from arena.referee.record import BY_FORFEIT, Record
from arena.referee.replay import replay
from arena.reports.table import Cell, terminal_table
from arena.text import counted, duration, printable, shorten


def outcome(record: Record) -> str:
    """A table of the seats, and each forfeit in full."""
    if record.void:
        return printable(f"The game is void. {record.void}", lines=True)
    rows: list[list[Cell]] = []
    forfeits = []
    for number, seat in enumerate(record.players):
        times = [move.ms for move in record.moves if move.seat == number]
        slowest = duration(max(times) / 1000) if times else None
        forfeit = seat.forfeit
        rows.append([number, seat.bot, f"{seat.score:.15g}", seat.rank, slowest, forfeit.reason if forfeit else None])
        if forfeit:
            forfeits.append(printable(f"{seat.bot} forfeited ({forfeit.reason}): {forfeit.detail}", lines=True))
    table = terminal_table(["Seat", "Bot", "Score", "Rank", "Slowest move", "Forfeit"], rows, "rlrrr")
    why = [printable(f"How it ended: {record.termination}.")] * (record.termination not in ("", BY_FORFEIT))
    data = [
        printable(f"player_data of seat {number}: {'; '.join(f'{name} {value}' for name, value in own.items())}")
        for number, own in enumerate(record.data.player_data)
        if own
    ]
    return "\n\n".join([table, *why, *data, *forfeits])


def input_of(game: Game, record: Record, seat: int, limits: Sequence[Limits], settings: Mapping[str, Any]) -> str:
    """All that one seat was sent. `settings` are its bot's `params` and `protocol`."""
    params = tuple(settings.get("params", {}).items())
    messages = replay(game, record, limits=limits)[seat]
    return PROTOCOLS[settings.get("protocol", DEFAULT_PROTOCOL)]().transcript(
        message._replace(params=params) if isinstance(message, Greeting) else message for message in messages
    )


def replay_lines(game: Game, record: Record, counts: bool) -> Iterator[str]:
    """The moves, the result and the debug output, which is private. `counts` is whether the game is rated."""
    solver = game.solver()
    review = solver.review(record.options, [move.move for move in record.moves], FULL_REVIEW_BUDGET) if solver else None
    options = "; ".join(f"{name} {shorten(str(value), 100)}" for name, value in record.options.items())
    if game.runs_bots:
        options = "; ".join(filter(None, [options, f"seed {seed_of(record.deal)}"]))
    yield printable(f"Game {record.id}: {game.name}, round {record.round}{'; ' if options else ''}{options}")
    yield printable("    ".join(f"Seat {number}: {seat.bot}" for number, seat in enumerate(record.players)))
    if not (counts or record.void):
        yield "This game is kept, but does not count: it was redone, or the tournament file no longer schedules it."
    lines, step_of_move = _step_lines(game, record, review)
    yield from map(printable, lines)
    yield f"\n{outcome(record)}"
    if review and record.moves:
        yield f"\n{review_summary(review, step_of_move)}"
    for number, seat in enumerate(record.players):
        if seat.debug_output:
            yield printable(f"\nDebug output of seat {number}, {seat.bot}:", lines=True)
            yield indent(printable(seat.debug_output, lines=True).rstrip("\n"), "    | ", lambda line: True)


def _step_lines(game: Game, record: Record, review: Review | None) -> tuple[list[str], list[int]]:
    """The lines, numbered by step as on the page, and the step of each move."""
    lines: list[str] = []
    mistakes = {mistake.index: mistake for mistake in review.mistakes} if review else {}
    step_of_move: list[int] = []
    names = [seat.bot for seat in record.players]

    def watch(step: Step) -> None:
        for move in step.moves:
            line = f"{step.number:>4}. {record.players[move.seat].bot} plays {move.move} ({duration(move.ms / 1000)})"
            if mistake := mistakes.get(len(step_of_move)):
                line += f"  ? gives away {show_cost(mistake)}; best was {mistake.best}"
            lines.append(f"{line}  # {move.comment}" if move.comment else line)
            step_of_move.append(step.number)
        for seat, forfeit in step.forfeits.items():
            lines.append(f"{step.number:>4}. {record.players[seat].bot} forfeits ({forfeit.reason})")
        lines.extend(f"        {with_names(line, names)}" for line in game.narrate(step.state, None, step.since))
        if step.number == 0 or step.over:
            drawn = with_named_labels(game.draw(step.state, None), names)
            lines.extend(["", *drawn, *[""] * (not step.over)])

    replay(game, record, watch)
    return lines, step_of_move


def show_cost(mistake: Mistake) -> str:
    return f"{round(mistake.cost, 2):.15g}"


def review_summary(review: Review, step_of_move: Sequence[int], advice: str = "") -> str:
    """How much of a game the solver checked, and what it found. `advice` follows if it did not check every move."""
    found = f"found {counted(len(review.mistakes), 'mistake')}" if review.mistakes else "found no mistake"
    if review.first_checked >= len(step_of_move):
        return f"The solver checked no move within its budget of positions{advice}."
    if not review.first_checked:
        return f"The solver checked every move, and {found}."
    step = step_of_move[review.first_checked]
    start = f"part of step {step}" if step_of_move[review.first_checked - 1] == step else f"step {step}"
    return f"The solver checked from {start} to the end within its budget, and {found}{advice}."
