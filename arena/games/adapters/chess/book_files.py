"""Reads the text of a book in EPD or PGN. It checks no position and no move."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import chess

MAX_LINE = 100_000
MAX_GAME = 1_000_000
"""The characters in the moves and comments of one game."""
MAX_PLIES = 1000
BATCH = 8192
_READ_OF_EPD = 300
"""The end of a longer line holds only operations that are not read."""

_RESULTS = ("*", "1-0", "0-1", "1/2-1/2", "½-½")
_FEN_TAG = re.compile(r'\[\s*FEN\s*"([^"]*)"')
_COMMENT = re.compile(r"\{[^}]*\}|;[^\n]*")
_OPEN_COMMENT = re.compile(r"\{[^}]*\}|;.*|(\{.*)")
_MARK = re.compile(r"\$\d+|[!?…]+|\be\.p\.")


class BadLine(Exception):
    """What is wrong with a line of a book."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(line, problem)
        self.line = line
        self.problem = problem


class Written(NamedTuple):
    """An opening as its book has it. `line` is that of its position, or else of its first move."""

    line: int
    position: str
    moves: Sequence[str] = ()
    movetext: Sequence[tuple[int, str]] = ()
    """The lines that the moves were on, with their numbers."""

    def line_of(self, ply: int) -> int:
        for (number, _), line in zip(self.movetext, _main_line(self.movetext).split("\n"), strict=True):
            ply -= len(_moves(line))
            if ply < 0:
                return number
        return self.line


class OpeningBatch(NamedTuple):
    """Up to BATCH openings, as one column for each field of Written. EPD has only the first two."""

    lines: Sequence[int]
    positions: Sequence[str]
    moves: Sequence[Sequence[str]] = ()
    movetexts: Sequence[Sequence[tuple[int, str]]] = ()

    def written(self, number: int) -> Written:
        return Written._make([*(column[number] for column in self if column), (), ()][:4])


def is_pgn(path: Path) -> bool:
    if (suffix := path.suffix.lower()) in (".pgn", ".epd"):
        return suffix == ".pgn"
    return any(line.startswith(("[", "1.")) for _, line in islice(_numbered_lines(path, "#%;"), 1))


def read_batches(path: Path, plies: int) -> Iterator[OpeningBatch]:
    """A book's openings, cut to `plies` unless that is 0. Only the last batch is not full."""
    if is_pgn(path):
        games = _read_pgn(_numbered_lines(path, "#%"), plies)
        while openings := list(islice(games, BATCH)):
            yield OpeningBatch(*zip(*openings, strict=True))
        return
    lines = _numbered_lines(path, "#%;")
    while numbered := list(islice(lines, BATCH)):
        yield OpeningBatch(list(map(itemgetter(0), numbered)), [line[:_READ_OF_EPD] for _, line in numbered])


def _numbered_lines(path: Path, comment_marks: str) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor comments, without the space around them."""
    return chain.from_iterable(_stretches(path, comment_marks))


def _stretches(path: Path, comment_marks: str) -> Iterator[Iterable[tuple[int, str]]]:
    with path.open("rb") as start:
        head = start.read(16)
    is_wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if b"\0" in head and not is_wide:
        raise BadLine(1, "it is not text. A book is EPD or PGN: unpack one that is compressed")
    with path.open(encoding="utf-16" if is_wide else "utf-8-sig", errors="replace") as file:
        first = 1
        while text := file.read(MAX_LINE) + file.readline(MAX_LINE + 1):
            lines = text.removesuffix("\n").split("\n")
            if len(lines[-1]) > MAX_LINE:
                raise BadLine(first + len(lines) - 1, f"it is longer than {MAX_LINE:,} characters, the limit")
            stripped = [line.strip(" \t\f\v\xa0\ufeff\x1a") for line in lines]
            numbered = enumerate(stripped, first)
            if all(stripped) and set(map(itemgetter(0), stripped)).isdisjoint(comment_marks):
                yield numbered
            else:
                yield [(number, line) for number, line in numbered if line and line[0] not in comment_marks]
            first += len(lines)


def _read_pgn(lines: Iterable[tuple[int, str]], plies: int) -> Iterator[Written]:
    """The main line of each game, cut to `plies` unless that is 0."""
    fen: tuple[int, str] | None = None
    movetext: list[tuple[int, str]] = []
    opened = length = 0
    for number, line in lines:
        if line[0] == "[" and not opened:
            tag = _FEN_TAG.search(line) if "FEN" in line else None
            if movetext or (tag and fen):
                yield from _game(fen, movetext, plies)
                fen, movetext, length = None, [], 0
            fen = (number, tag[1].strip()) if tag else fen
            if line[-1] == "]":
                continue
            if "]" not in line:
                raise BadLine(number, 'a tag is written like [Event "name"]')
            line = line.rpartition('"]')[2]
        movetext.append((number, line))
        if (length := length + len(line)) > MAX_GAME:
            raise BadLine(opened or number, f"a game or a comment is longer than {MAX_GAME:,} characters, the limit")
        if opened and "}" in line:
            opened, line = 0, line.partition("}")[2]
        if not opened and "{" in line and any(_OPEN_COMMENT.findall(line)):
            opened = number
        if not opened and line.endswith(_RESULTS) and ";" not in line.rpartition("}")[2]:
            yield from _game(fen, movetext, plies)
            fen, movetext, length = None, [], 0
    if opened:
        raise BadLine(opened, 'a comment opens with "{" and never closes')
    yield from _game(fen, movetext, plies)


def _game(fen: tuple[int, str] | None, movetext: list[tuple[int, str]], plies: int) -> Iterator[Written]:
    """The opening of one game. Comments alone make none."""
    moves = _moves(_main_line(movetext))
    if fen or moves:
        line, position = fen or (movetext[0][0], chess.STARTING_FEN)
        moves = moves[: -1 if moves and moves[-1] in _RESULTS else None][: plies or None]
        if len(moves) > MAX_PLIES:
            raise BadLine(line, f"the game has more than {MAX_PLIES:,} plies, the limit. Add plies=N")
        yield Written(line, position, moves, movetext)


def _main_line(movetext: Sequence[tuple[int, str]]) -> str:
    """The text without its comments and variations, and with all of its line ends."""
    text = "\n".join([line for _, line in movetext])
    if "{" in text or ";" in text:
        text = _COMMENT.sub(lambda found: _blank(found[0]), text)
    if "(" not in text:
        return text
    depth, kept = 0, []
    for part in re.split(r"([()])", text):
        depth += part == "("
        kept.append(_blank(part) if depth else part)
        depth -= bool(depth and part == ")")
    if depth:
        raise BadLine(movetext[0][0], 'a variation of this game opens with "(" and never closes')
    return "".join(kept)


def _blank(text: str) -> str:
    return " " + "\n" * text.count("\n")


def _moves(text: str) -> list[str]:
    if "$" in text or "!" in text or "?" in text or "e.p." in text or not text.isascii():
        text = _MARK.sub(" ", text)
    return [word for word in text.replace(".", " ").split() if not word.isdigit()]
