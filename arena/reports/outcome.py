"""How one game ended, as `match` and `replay` show it."""

from arena.referee.record import Record
from arena.reports.table import Cell, terminal_table
from arena.text import duration, printable


def outcome(record: Record) -> str:
    """A table of the seats, and each forfeit in full."""
    rows: list[list[Cell]] = []
    forfeits = []
    for number, seat in enumerate(record.players):
        times = [move.ms for move in record.moves if move.seat == number]
        slowest = duration(max(times) / 1000) if times else None
        reason = seat.forfeit.reason if seat.forfeit else None
        rows.append([number, seat.bot, f"{seat.score:.15g}", seat.rank, slowest, reason])
        if seat.forfeit:
            forfeits.append(
                printable(f"{seat.bot} forfeited ({seat.forfeit.reason}): {seat.forfeit.detail}", lines=True)
            )
    table = terminal_table(["Seat", "Bot", "Score", "Rank", "Slowest move", "Forfeit"], rows, "rlrrr")
    return "\n\n".join([table, *forfeits])
