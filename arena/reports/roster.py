"""The organiser's list of a roster's entrants. It is private, and is never written to the output folder."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from arena.config.closes import moment_text
from arena.league.deadline import Deadline
from arena.league.entrants import Entrant, Roster
from arena.reports.table import csv_lines, terminal_table
from arena.text import counted, listed, printable, quoted


def roster_csv(
    roster: Roster, shown: Sequence[Entrant], deadline: Deadline | None, tokens: Mapping[str, str] | None
) -> str:
    """A row for each entrant, ending in the roster's own columns. Without `tokens`, that column is left out."""
    headers = ["bot", *["token"] * (tokens is not None), "status", "submitted", "extension", *roster.file.headings]
    rows = [
        [one.name, *_token(one, tokens), one.status, one.submitted, _extension(one, deadline), *one.row.cells]
        for one in shown
    ]
    return "".join(csv_lines(headers, rows))


def roster_table(
    roster: Roster, shown: Sequence[Entrant], deadline: Deadline | None, tokens: Mapping[str, str] | None
) -> str:
    """The entrants for a terminal, and below them how the roster was read."""
    extended = any(_extension(one, deadline) for one in shown)
    headers = ["Name", "Id", *["Token"] * (tokens is not None), "Status", "Arrived", *["Extension"] * extended]
    rows = []
    for one in shown:
        zone = deadline.closes.tzinfo if deadline else None
        arrived = f"{datetime.fromisoformat(one.submitted).astimezone(zone):%Y-%m-%d %H:%M}" if one.submitted else ""
        row = [one.name, one.row.id, *_token(one, tokens), one.status, arrived]
        rows.append(row + [_extension(one, deadline)] * extended)
    ids, names = (listed([*map(quoted, one)]) for one in (roster.file.id_headings, roster.file.name_headings))
    missing = sum(one.has_no_bot for one in roster.entrants)
    notes = [
        f"{counted(len(roster.entrants), 'entrant')}, of whom {missing} {'has' if missing == 1 else 'have'} no bot.",
        f"They are identified by {ids}." + (f" Their public names come from {names}." if names else ""),
    ]
    if deadline:
        notes.append(f"Submissions {'closed' if deadline.has_passed() else 'close'} at {moment_text(deadline.closes)}.")
    return "\n".join([*([terminal_table(headers, rows), ""] if rows else []), *map(printable, notes), ""])


def _token(entrant: Entrant, tokens: Mapping[str, str] | None) -> list[str]:
    return [] if tokens is None else [tokens.get(entrant.name, "")]


def _extension(entrant: Entrant, deadline: Deadline | None) -> str:
    return moment_text(deadline.of(entrant.key)) if deadline and entrant.key in deadline.extensions else ""
