"""Finds the bot that one word stands for, in a tournament file or on the command line, and gives it its name."""

import os
import re
import unicodedata
from pathlib import Path

from arena.config.paths import locate, missing_message
from arena.entries.archives import ending_of
from arena.errors import SettingError
from arena.games import Game
from arena.games.builtin.bots import builtin_bot
from arena.text import printable, quoted

_BUILTIN = re.compile(r"built[-_ ]?in *: *", re.I)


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
