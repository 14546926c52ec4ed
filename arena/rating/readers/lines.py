"""What the readers share: numbered lines, names, and the two ways in which a record can fail to be a result."""

import unicodedata
from collections.abc import Iterator
from enum import Enum
from typing import TextIO, TypeAlias

from arena.rating.result import Result
from arena.text import quoted

MAX_LINE = 32_000_000
"""The most characters in a line. The longest games of TwoOrMore take several million."""
MAX_RECORD = 2_000_000
"""The most characters in a game of PGN, or in JSON that is spread over lines."""
MAX_NAME = 200

Lines: TypeAlias = Iterator[tuple[int, str]]


class BrokenRecord(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(problem)
        self.line = line


class Skipped(Enum):
    """Why a record is not rated, in words that follow a count of games."""

    UNFINISHED = "unfinished {games}"
    UNNAMED = "{games} with an unnamed player"
    NO_RESULT = "{games} whose result is none of 1-0, 0-1 and 1/2-1/2"
    TWO_RESULTS = "{games} whose Result tag differs from the end of the moves"
    SELF_PLAY = "{games} of a bot against itself"


ParsedGame: TypeAlias = Result | Skipped


def numbered_lines(text: TextIO) -> Lines:
    """The lines that are not blank, with no byte order mark at their start, nor a line end."""
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), start=1):
        check_size(number, len(line), MAX_LINE)
        if "\0" in line:
            raise BrokenRecord(
                number, "this is not text; unpack a compressed file first, as in `zcat FILE | arena rate -`"
            )
        # Files joined end to end keep their marks.
        if (line := line.lstrip("\ufeff").rstrip("\n")) and not line.isspace():
            yield number, line


def check_size(line: int, characters: int, limit: int) -> None:
    if characters > limit:
        raise BrokenRecord(line, f"this record is longer than the limit of {limit:,} characters")


def clean_name(line: int, written: str) -> str:
    """One spelling for names that look the same, such as those with accents typed on a Mac."""
    name = unicodedata.normalize("NFC", written[: 10 * MAX_NAME]).replace("\xa0", " ").strip()
    if len(name) > MAX_NAME:
        raise BrokenRecord(line, f"the name {quoted(name)} is longer than the limit of {MAX_NAME} characters")
    return name
