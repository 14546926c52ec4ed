"""Finds the bot that one word stands for, in a tournament file or on the command line, and gives it its name."""

import os
import re
import unicodedata
from pathlib import Path

from arena.config.paths import locate, missing_message
from arena.entries.archives import ending_of
from arena.entries.entry import Revision
from arena.entries.revisions import resolve_revision
from arena.errors import SettingError
from arena.games import Game
from arena.games.builtin.bots import builtin_bot
from arena.text import printable, quoted

_BUILTIN = re.compile(r"built[-_ ]?in *: *", re.I)
_MAX_SPLITS = 8


def is_builtin(word: str) -> bool:
    return bool(_BUILTIN.match(word))


def find_bot(word: str, base: Path, game: Game | None) -> tuple[str, Path]:
    """The name and place of a path or a `builtin:NAME`."""
    if game and (prefix := _BUILTIN.match(word)):
        name = word[prefix.end() :].lower()
        return name, builtin_bot(game, name)
    if not word:
        raise SettingError("a bot's path is empty. Give a file, a folder or builtin:NAME")
    try:
        path = locate(word, base)
    except ValueError as error:
        raise SettingError(f"{quoted(word)} cannot be used: {error}") from None
    if not os.path.exists(path):
        raise SettingError(missing_message(word, path) + _hint(word))
    return name_of(path), path


def find_revision(word: str, base: Path) -> tuple[str, Path, Revision] | None:
    """The name, place and revision of `PATH@REVISION`, or None if `word` is a plain path or no path at all."""
    if "@" not in word or is_builtin(word) or exists(word, base):
        return None
    failures = []
    for typed, revision in sorted(revision_splits(word), key=lambda split: not exists(split[0], base)):
        try:
            path = locate(typed, base)
            return printable(f"{name_of(path)}@{revision}"), path, resolve_revision(path, revision)
        except ValueError as error:
            reading = "cannot be used" if exists(typed, base) else "does not exist. Nor is it a PATH@REVISION"
            failures.append(f"{quoted(word)} {reading}: {error}")
    if failures:
        raise SettingError(failures[0])
    return None


def revision_splits(word: str) -> list[tuple[str, str]]:
    """The ways to read `word` as `PATH@REVISION`, since either part may hold an `@` of its own."""
    return [(word[:at], word[at + 1 :]) for at, letter in enumerate(word) if letter == "@" and at][:_MAX_SPLITS]


def exists(typed: str, base: Path) -> bool:
    try:
        return bool(typed) and os.path.lexists(locate(typed, base))
    except ValueError:
        return False


def name_of(path: Path) -> str:
    """A file's name without its extension, or a folder's. Accents are composed, which macOS does not do."""
    name = path.name if os.path.isdir(path) else path.name.removesuffix(ending_of(path.name))
    # Under an ASCII locale, each byte of a UTF-8 name has come as an escape.
    name = name.encode(errors="surrogateescape").decode(errors="surrogateescape")
    return printable(unicodedata.normalize("NFC", name))


def _hint(word: str) -> str:
    if word.lower() in ("random", "greedy", "expert"):
        return f". For the starter bot, write builtin:{word.lower()}"
    if re.match(r"-\S", word):
        return ". In a list, put a space after each dash"
    if ", " in word:
        return ". To list several bots, put them in [brackets]"
    return ""
