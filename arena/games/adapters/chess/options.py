"""The kinds of option that chess has. Those with several parts are typed as fastchess's flags are."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import chess

from arena.games.adapters.chess.book import Book, read_book
from arena.games.adapters.chess.opening import START, write_opening
from arena.games.chance import Chance
from arena.games.options import FileOption, Option, Options, Typed
from arena.text import listed, quoted

OFF = "off"
_NO = ("", OFF, "false", "no", "none")
_YES = ("on", "true", "yes")
_MAX_TYPED = 5000


class Part(NamedTuple):
    """One `key=value` of an option: its default, or None if it must be given, and what it may be."""

    default: int | str | None
    allowed: range | tuple[str, ...]


_BOOK_PARTS = {
    "order": Part("sequential", ("sequential", "random")),
    "plies": Part(0, range(1, 1001)),
    "start": Part(1, range(1, 10**9 + 1)),
}


class Switch(Option):
    """True or false."""

    def parse(self, typed: Typed) -> bool:
        word = _text(typed).lower()
        if word not in (*_YES, *_NO):
            raise ValueError(f"write true or false, not {quoted(word)}")
        return word in _YES

    def show(self, setting: Any) -> str:
        return str(setting).lower()


class Rule(Option):
    """`off`, or words such as `movecount=3 score=400`. The setting has every part, in order."""

    def __init__(self, help: str, example: str, **parts: Part) -> None:
        super().__init__(OFF, help)
        self._example = example
        self._parts = parts

    def parse(self, typed: Typed) -> str:
        if (text := _text(typed)).lower() in _NO:
            return OFF
        try:
            return " ".join(f"{key}={value}" for key, value in _read_parts(text, self._parts).items())
        except ValueError as error:
            raise ValueError(f"{error}. For example: {self._example}") from None


class BookSetting(dict[str, Any]):
    """What is stored of a book: enough to tell whether it has changed, and no path. `book` is not stored."""

    book: Book


class Openings(FileOption):
    """A book's file, and how it is used. The value for a round is one opening, so a game needs no file."""

    def parse(self, typed: Typed) -> BookSetting | str:
        return self.parse_in(Path(), typed)

    def named_file(self, folder: Path, typed: Typed) -> tuple[Path, str] | None:
        if (text := _text(typed)).lower() in (*_NO, START):
            return None
        name, *rest = re.split(r"[\s,]+(?=\w+=)", text, maxsplit=1)
        if os.path.isfile(folder / text):
            name, rest = text, []
        return folder / os.path.expanduser(name.removeprefix("file=")), "".join(rest)

    def parse_in(self, folder: Path, typed: Typed) -> BookSetting | str:
        if (named := self.named_file(folder, typed)) is None:
            return START
        path, rest = named
        # fastchess needs to be told the format. Here the file's name or its first line tells.
        parts = _read_parts(re.sub(r"(?i)\bformat=(epd|pgn)\b", "", rest), _BOOK_PARTS)
        book = read_book(path, parts["plies"])
        if parts["start"] > book.size:
            raise ValueError(f"start is {parts['start']:,}, and the book ends at opening {book.size:,}")
        setting = BookSetting(file=path.name, count=book.size, hash=book.hash, **parts)
        setting.book = book
        return setting

    def draw_beside(self, settings: Options, setting: Any, round: int, chance: Chance) -> str:
        chess960 = settings["chess960"]
        if setting == START:
            return write_opening(chess.Board.from_chess960_pos(chance.below(960))) if chess960 else START
        book: Book = setting.book
        at_random = setting["order"] == "random"
        number = chance.below(book.size) if at_random else (setting["start"] + round - 2) % book.size
        return book.opening(number, chess960)

    def draw(self, setting: Any, round: int, chance: Chance) -> str:
        return self.draw_beside({"chess960": False}, setting, round, chance)

    def show(self, setting: Any) -> str:
        if isinstance(setting, str):
            return setting
        parts = "".join(f" {key}={setting[key]}" for key, part in _BOOK_PARTS.items() if setting[key] != part.default)
        return f"{setting['file']}{parts} ({setting['count']:,}, hash {setting['hash'][:8]})"


def _text(typed: Typed) -> str:
    text = (typed if isinstance(typed, str) else " ".join(typed)).strip()
    if len(text) > _MAX_TYPED:
        raise ValueError(f"the value is over {_MAX_TYPED:,} characters long")
    return text


def _read_parts(text: str, parts: Mapping[str, Part]) -> dict[str, Any]:
    values = {key: part.default for key, part in parts.items()}
    for word in text.lower().replace(",", " ").split():
        key, _, value = word.partition("=")
        if key not in parts:
            raise ValueError(f"{quoted(word)} is none of {listed([f'{known}=' for known in parts])}")
        allowed = parts[key].allowed
        if isinstance(allowed, range):
            if not (re.fullmatch("[0-9]{1,10}", value) and int(value) in allowed):
                raise ValueError(f"{key} must be a number from {allowed[0]} to {allowed[-1]:,}, not {quoted(value)}")
        elif value not in allowed:
            raise ValueError(f"{key} must be {listed(allowed, 'or')}, not {quoted(value)}")
        values[key] = int(value) if isinstance(allowed, range) else value
    if missing := [f"{key}=" for key, value in values.items() if value is None]:
        raise ValueError(f"it needs {listed(missing)}")
    return values
