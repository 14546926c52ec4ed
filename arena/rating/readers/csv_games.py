"""Reads games from CSV, as Arena writes it and as spreadsheets save it."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from arena.rating.readers.csv_columns import Columns, Layout, find_layout
from arena.rating.readers.lines import BrokenRecord, Lines, ParsedGame, Skipped, clean_name
from arena.rating.readers.pgn import result_ranks
from arena.rating.readers.players import EMPTY_VALUES, MAX_NUMBER, MAX_SEATS, ListedPlayer, forfeit_reason, game_of
from arena.text import quoted

DELIMITERS = ",;\t|"
_MAX_HEADINGS_LINE = 100_000
_NO_VALUES = (*EMPTY_VALUES, "na", "nan", "#n/a", "*", "?", "–", "—")
_DRAWS = ("draw", "drawn", "tie", "tied", "d", "0.5", "0,5", "½", "=")
_YES = ("true", "yes", "y", "x", "1")
# The apostrophe that keeps a spreadsheet from running a name as a formula.
_FORMULA_GUARD = re.compile(r"^'(?=\s*[-=+@＝＋－＠])")
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?")
_SCORES = re.compile(r"(0|[1-9]\d{0,2}) ?[-–:] ?(0|[1-9]\d{0,2})")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?")


@dataclass(frozen=True, slots=True)
class Headings:
    """A file's row of headings."""

    delimiter: str
    cells: list[str]
    layout: Layout


def find_headings(number: int, line: str) -> Headings | None:
    """The headings on this line, if it has those of a file of games."""
    for delimiter in DELIMITERS if len(line) < _MAX_HEADINGS_LINE else ():
        if delimiter in line:
            _, cells = next(csv_rows(iter([(number, line)]), delimiter, strict=False), (0, []))
            if layout := find_layout(number, cells):
                return Headings(delimiter, cells, layout)
    return None


def read_csv(headings: Headings, lines: Lines) -> Iterator[ParsedGame]:
    """The games in the `lines` below the headings."""
    rows = (
        _Row(number, cells, headings)
        for number, cells in csv_rows(lines, headings.delimiter)
        if cells != headings.cells and not (cells[0].startswith(("#", "```")) and not any(cells[1:]))
    )
    if len(headings.layout.players) > 1:
        for row in rows:
            yield _game(row, [row.player(columns) for columns in headings.layout.players])
        return
    # A sheet may be sorted by any column, so a game's rows need not be together.
    games: dict[tuple[str, ...], tuple[_Row, list[ListedPlayer]]] = {}
    for row in rows:
        if not any(key := tuple(map(row.text, headings.layout.game_ids))):
            raise BrokenRecord(row.number, "this row does not say which game it belongs to; fill in every row's game")
        games.setdefault(key, (row, []))[1].append(row.player(headings.layout.players[0]))
    for row, players in games.values():
        if not 2 <= len(players) <= MAX_SEATS:
            raise BrokenRecord(row.number, f"a game needs 2 to {MAX_SEATS} rows, and this one has {len(players):,}")
        yield _game(row, players)


def unguarded(cell: str) -> str:
    """A cell without the apostrophe that kept it from being a formula."""
    return _FORMULA_GUARD.sub("", cell)


def csv_rows(lines: Lines, delimiter: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with the line that it begins on."""
    numbers: list[int] = []

    def texts() -> Iterator[str]:
        for number, line in lines:
            numbers.append(number)
            # Spaces between a closing quote and the delimiter would be an error.
            yield re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', line) + "\n" if '" ' in line else line + "\n"

    try:
        for row in csv.reader(texts(), delimiter=delimiter, skipinitialspace=True, strict=strict):
            if any(cells := [cell.strip() for cell in row]):
                yield numbers[0], cells
            numbers.clear()
    except csv.Error as error:
        raise BrokenRecord(numbers[0], f"this row is not valid CSV ({error}); look for a stray quote") from None


@dataclass(frozen=True, slots=True)
class _Row:
    number: int
    cells: list[str]
    headings: Headings

    def __post_init__(self) -> None:
        if any(self.cells[len(self.headings.cells) :]):
            hint = f"put quotes round a cell that holds {quoted(self.headings.delimiter)}"
            raise BrokenRecord(self.number, f"this row has more cells than there are headings; {hint}")

    def text(self, place: int | None) -> str:
        return self.cells[place] if place is not None and place < len(self.cells) else ""

    def name(self, place: int | None) -> str:
        return clean_name(self.number, unguarded(self.text(place)))

    def player(self, columns: Columns) -> ListedPlayer:
        rank, score, seat = (self._number(columns.get(field)) for field in ("rank", "score", "seat"))
        if rank is not None and rank < 0:
            raise self.error(columns["rank"], "is below 0; give 1 for first place, 2 for second")
        forfeit = self.text(columns.get("forfeit")).lower()
        reason = None if forfeit in (*_NO_VALUES, "0") else forfeit_reason("unknown" if forfeit in _YES else forfeit)
        return ListedPlayer(self.name(columns["bot"]), rank, score, reason, seat)

    def error(self, place: int, problem: str) -> BrokenRecord:
        return BrokenRecord(
            self.number, f"{quoted(self.text(place))} under {quoted(self.headings.cells[place])} {problem}"
        )

    def _number(self, place: int | None) -> float | None:
        text = self.text(place).lower()
        if place is None or text in _NO_VALUES:
            return None
        text = re.sub(r"^'|(?<=\d)[ \xa0\u202f'’](?=\d{3})|(?<=\d)(st|nd|rd|th)$", "", text).replace("−", "-")
        # With commas between the cells, a point is a decimal point. Any other mark before three digits could be either.
        if (mark := _THOUSANDS.fullmatch(text)) and (mark[1] == "," or self.headings.delimiter == ";"):
            raise self.error(place, "could have thousands or decimals; save numbers with no mark for thousands")
        if not mark and (grouped := _GROUPED.fullmatch(text)):
            text = text.replace(grouped[1], "")
        if not _NUMBER.fullmatch(text) or abs(number := float(text.replace(",", "."))) > MAX_NUMBER:
            raise self.error(place, "must be a plain number of at most 15 digits")
        return number


def _game(row: _Row, players: list[ListedPlayer]) -> ParsedGame:
    layout = row.headings.layout
    # A sheet for games of several sizes leaves the last seats of the smaller ones empty.
    players = [player for player in players if player != ListedPlayer("", None)]
    if len(players) < 2 or not all(player.bot for player in players):
        return Skipped.UNNAMED
    if len(players) > MAX_SEATS:
        raise BrokenRecord(row.number, f"a game may have at most {MAX_SEATS} players")
    if (scores := _stated_scores(row)) and all(player.score is None for player in players):
        players = [player._replace(score=score) for player, score in zip(players, scores, strict=True)]
    if all(player.rank is None for player in players) and (ranks := _ranks(row, players)):
        players = [player._replace(rank=rank) for player, rank in zip(players, ranks, strict=True)]
    options, moves = tuple(map(row.text, layout.options)), row.text(layout.game.get("moves"))
    return game_of(row.number, players, hash(options), hash(moves) if moves else None, layout.seated)


def _ranks(row: _Row, players: list[ListedPlayer]) -> Sequence[float] | None:
    """The ranks in a game that gives none: from its result or its winner, or else from the scores."""
    layout = row.headings.layout
    is_draw = row.text(layout.game.get("draw")).lower() in (*_YES, *_DRAWS)
    if is_draw or (layout.winner_first and row.text(layout.game.get("result")).lower() in _DRAWS):
        return [1] * len(players)
    if layout.winner_first:
        return 1, 2
    for place in (layout.game[field] for field in ("winner", "result") if field in layout.game):
        if ranks := _stated_ranks(row, place, players):
            return ranks
    scores = [player.score for player in players if player.score is not None]
    if scores and len(scores) < len(players):
        raise BrokenRecord(row.number, "this game has no ranks, and a score for only some of its players")
    return [-score for score in scores]


def _stated_scores(row: _Row) -> list[float]:
    """The scores in a result such as `3-1`, home first."""
    layout = row.headings.layout
    found = _SCORES.fullmatch(row.text(layout.game.get("result"))) if layout.result_is_score else None
    return [float(score) for score in found.groups()] if found else []


def _stated_ranks(row: _Row, place: int, players: list[ListedPlayer]) -> Sequence[float] | None:
    written = row.name(place)
    winners = [player.bot == written for player in players]
    if not any(winners):
        winners = [player.bot.casefold() == written.casefold() for player in players]
    if not any(winners) and len(players) == len(row.headings.layout.players):
        sides = (row.headings.cells[columns["bot"]] for columns in row.headings.layout.players)
        winners = [side.casefold() == written.casefold() for side in sides]
    if any(winners):
        return [2 - won for won in winners]
    if written.lower() in _DRAWS:
        return [1] * len(players)
    if place == row.headings.layout.game.get("result") and (scores := _stated_scores(row)):
        return [-score for score in scores]
    if written.lower() in (*_NO_VALUES, "0-0"):
        return None
    if len(players) == 2 and (ranks := result_ranks(written)):
        return ranks
    hint = "If a spreadsheet has made a date of it, format that column as text"
    raise row.error(place, f"is none of this game's players, draw, 1-0, 0-1 and 1/2-1/2. {hint}")
