"""Reads a roster: a CSV file of entrants, as a spreadsheet or a learning platform saves it."""

import io
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from arena.config.naming import is_builtin
from arena.config.paths import missing_message
from arena.config.problems import Problems
from arena.config.roster_source import RosterSource
from arena.decoding import decode
from arena.league import limits
from arena.league.display_names import UNNAMED, cut
from arena.league.roster_columns import find_column, fold_heading, id_columns, is_known, name_columns, real_name_columns
from arena.league.upload import fold_name
from arena.rating.readers.csv_games import DELIMITERS, csv_rows, unguarded
from arena.rating.readers.lines import BrokenRecord, numbered_lines
from arena.text import did_you_mean, listed, quoted, shorten, size

_MAX_TITLE_LINES = 30
_NO_DELIMITER = "\x1f"
_PRIVATE = re.compile(r"@|\d{4}|^[\W\d]*$")
_WHOLE_NUMBER = re.compile(r"0{0,40}(\d{1,40})(?:[.,]0+)?")
_SHORTENED_NUMBER = re.compile(r"\d([.,]\d+)?E\+\d+")
# Rows that Canvas and Google Classroom put among the people.
_LABELS = frozenset(["pointspossible", "date", "points", "classaverage", "studenttest", "teststudent", "total"])
_CHOOSE = "`roster: {path: FILE, id: HEADING, name: HEADING}`"


@dataclass(frozen=True)
class RosterRow:
    """One entrant. `cells` has one for each heading."""

    line: int
    id: str
    whole_name: str
    cells: tuple[str, ...]

    @property
    def name(self) -> str:
        """The display name that the row asks for."""
        return cut(self.whole_name)


@dataclass(frozen=True)
class RosterFile:
    """A roster's rows, and the headings of the columns that gave their `id` and `name`."""

    headings: tuple[str, ...]
    id_headings: tuple[str, ...]
    name_headings: tuple[str, ...]
    rows: tuple[RosterRow, ...]


def fold_id(id: str) -> str:
    """A form that stays the same when a spreadsheet drops or adds zeros, or someone changes the case."""
    folded = " ".join(fold_name(id).split())
    return number[1] if (number := _WHOLE_NUMBER.fullmatch(folded)) else folded


def read_roster(source: RosterSource, earlier_id: Sequence[str] = ()) -> RosterFile:
    """Read a roster, or raise SettingError. Unless `source` chooses, the columns of `earlier_id` go on identifying."""
    problems = Problems(source.path)
    try:
        headings, rows = _read_table(source, problems)
    except BrokenRecord as broken:
        raise problems.fatal(broken.line, str(broken)) from None
    names = [_require_column(headings, heading, problems) for heading in source.name] or name_columns(headings)
    chosen = [_require_column(headings, source.id, problems)] if source.id else []
    accounts = [*chosen, *id_columns(headings)]
    personal = {*names, *accounts, *name_columns(headings), *real_name_columns(headings)}
    rows = [(line, cells) for line, cells in rows if _is_person(cells, personal)]
    if not rows:
        raise problems.fatal(0, "it lists nobody under its headings")
    if len(rows) > limits.MAX_BOTS:
        raise problems.fatal(0, f"it has {len(rows):,} entrants, and the limit is {limits.MAX_BOTS}")
    earlier = [place for heading in earlier_id if (place := find_column(headings, heading)) is not None]
    ids = chosen or (earlier if len(earlier) == len(earlier_id) else []) or _best_id(headings, rows)
    ids = ids or real_name_columns(headings) or names
    entrants: dict[str, RosterRow] = {}
    by = listed([quoted(headings[place]) for place in ids])
    for line, cells in rows:
        id, name = _joined(cells, ids), _joined(cells, names)
        is_private = _PRIVATE.search(name) or (re.search(r"\d", name) and name in [cells[at] for at in accounts])
        row = RosterRow(line, id, _display_name("" if is_private and not source.name else name), cells)
        if not _is_filled(id):
            problems.error(line, f"this row has no {by}, which identifies an entrant. Fill it in, or remove the row")
        elif _SHORTENED_NUMBER.fullmatch(id):
            problems.error(line, f"a spreadsheet has shortened this {by} to {id}. Format the column as text")
        elif (first := entrants.setdefault(fold_id(id), row)) is row:
            continue
        # A platform may list one person again for each section or group.
        elif ids[0] not in accounts or ids == names or _joined(first.cells, names) != name:
            advice = f"Each entrant needs one of their own, or choose a column that differs with {_CHOOSE}"
            problems.error(line, f"{quoted(id)} under {by} is also on line {first.line}. {advice}")
    problems.raise_errors()
    id_headings, name_headings = (tuple(headings[place] for place in places) for places in (ids, names))
    return RosterFile(headings, id_headings, name_headings, tuple(entrants.values()))


def _read_table(source: RosterSource, problems: Problems) -> tuple[tuple[str, ...], list[tuple[int, tuple[str, ...]]]]:
    """The headings, and each row below them with its line."""
    lines = list(numbered_lines(io.StringIO(_read_text(source, problems), newline=None)))
    chosen = {fold_heading(heading) for heading in (source.id, *source.name) if heading}
    best, start, delimiter, headings = 0, 0, "", tuple[str, ...]()
    for place, line in enumerate(lines[:_MAX_TITLE_LINES]):
        for mark in [mark for mark in DELIMITERS if mark in line[1]] or [_NO_DELIMITER]:
            for _, cells in csv_rows(iter([line]), mark, strict=False):
                if (known := len({cell for cell in cells if is_known(cell) or fold_heading(cell) in chosen})) > best:
                    best, start, delimiter, headings = known, place + 1, mark, tuple(cells)
    if not best:
        advice = f"Put a row such as `name,email` above the entrants, or choose the columns with {_CHOOSE}"
        raise problems.fatal(0, f"it has no row of headings that Arena knows. {advice}")
    if len(headings) > limits.MAX_ROSTER_COLUMNS:
        raise problems.fatal(lines[start - 1][0], f"it has more than {limits.MAX_ROSTER_COLUMNS:,} columns, the limit")
    rows = []
    for number, cells in islice(csv_rows(iter(lines[start:]), delimiter), limits.MAX_ROSTER_ROWS + 1):
        if cells[0].startswith("#") and not any(cells[1:]) and len(headings) > 1:
            continue
        if any(cells[len(headings) :]):
            hint = f"put quotes round a cell that holds {quoted(delimiter)}"
            raise BrokenRecord(number, f"this row has more cells than there are headings; {hint}")
        if tuple(cells) != headings:
            rows.append((number, (*map(unguarded, cells), *[""] * len(headings))[: len(headings)]))
    if len(rows) > limits.MAX_ROSTER_ROWS:
        raise problems.fatal(0, f"it has too many rows: the limit is {limits.MAX_BOTS} entrants")
    return headings, rows


def _read_text(source: RosterSource, problems: Problems) -> str:
    path = source.path
    if not path.exists():
        raise problems.fatal(0, f"the roster {missing_message(path.name, path)}")
    if not path.is_file():
        raise problems.fatal(0, "a roster must be a CSV file")
    try:
        with path.open("rb") as file:
            data = file.read(limits.MAX_ROSTER_BYTES + 1)
    except OSError as error:
        raise problems.fatal(0, f"the roster cannot be read ({error.strerror})") from None
    if len(data) > limits.MAX_ROSTER_BYTES:
        raise problems.fatal(0, f"a roster may have at most {size(limits.MAX_ROSTER_BYTES)}")
    if data.startswith(b"PK\3\4") or "\0" in (text := decode(data)):
        raise problems.fatal(0, "it is not text. In the spreadsheet, save it as CSV")
    return text.rstrip("\x1a")


def _require_column(headings: Sequence[str], wanted: str, problems: Problems) -> int:
    if (place := find_column(headings, wanted)) is None:
        known = shorten(listed([quoted(heading) for heading in headings if heading]), 400)
        raise problems.fatal(0, f"it has no column {quoted(wanted)}{did_you_mean(wanted, headings)}. It has {known}")
    return place


def _is_filled(cell: str) -> bool:
    """False for an empty cell, and for one such as `-` that stands for none."""
    return any(map(str.isalnum, cell)) and cell.lower() not in ("n/a", "#n/a")


def _is_person(cells: Sequence[str], personal: set[int]) -> bool:
    filled = [cells[place] for place in sorted(personal) if _is_filled(cells[place])]
    return bool(filled) and (fold_heading(filled[0]) not in _LABELS or any("@" in cell for cell in filled))


def _best_id(headings: Sequence[str], rows: Sequence[tuple[int, Sequence[str]]]) -> list[int]:
    """The best of the columns that have the most different values. Row numbers come last, as sorting changes them."""

    def merit(place: int) -> tuple[int, bool]:
        values = [fold_id(cells[place]) for _, cells in rows]
        return len(set(filter(_is_filled, values))), values != [str(number + 1) for number in range(len(rows))]

    places = [place for place in id_columns(headings) if any(_is_filled(cells[place]) for _, cells in rows)]
    return [max(places, key=merit)] if places else []


def _joined(cells: Sequence[str], places: Sequence[int]) -> str:
    """These cells as one text. Of a first name and a whole name that holds it, only the whole one is kept."""
    parts = [" ".join(cells[place].split()) for place in places]
    words = [set(part.replace(",", " ").split()) for part in parts]
    return " ".join(
        part for part, own in zip(parts, words, strict=True) if part and not any(own < other for other in words)
    )


def _display_name(written: str) -> str:
    """A name that a bot may have, once it is short enough."""
    visible = "".join(filter(str.isprintable, unicodedata.normalize("NFC", written)))
    name = " ".join(visible.split())
    return name if name and not is_builtin(name) else UNNAMED
