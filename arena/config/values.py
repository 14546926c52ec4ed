"""The kinds of value in a tournament file: how each is read from its text, and how the JSON Schema describes it."""

import shlex
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from pydantic import PlainValidator

from arena.config.quantities import parse_whole
from arena.games.settings import fold_word
from arena.text import did_you_mean, listed, printable, quoted

T = TypeVar("T")

MAX_NAME = 255
MAX_WORKERS = 1024
MAX_WORDS = 1000

_FLAGS = {
    **dict.fromkeys(("true", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0"), False),
}


def scalar(parse: Callable[[str], Any], schema_type: Any = Any) -> PlainValidator:
    """A validator for a key that takes a single value. The JSON Schema describes it as `schema_type`."""
    return PlainValidator(lambda typed: parse(_require_scalar(typed)), json_schema_input_type=schema_type)


def choice(words: Mapping[str, T], shown: tuple[str, ...]) -> Callable[[str], T]:
    """A reader for one of `words`, whose error lists those `shown`."""
    by_folded_word = {fold_word(word): meaning for word, meaning in words.items()}

    def parse(text: str) -> T:
        if fold_word(text) not in by_folded_word:
            raise ValueError(f"must be {listed(shown, 'or')}, not {quoted(text)}{did_you_mean(text.lower(), shown)}")
        return by_folded_word[fold_word(text)]

    return parse


parse_flag = choice(_FLAGS, ("true", "false"))


def parse_workers(text: str) -> int | None:
    if fold_word(text) == "auto":
        return None
    try:
        return parse_whole(text, 1, MAX_WORKERS)
    except ValueError:
        raise ValueError(f"must be auto or a whole number from 1 to {MAX_WORKERS:,}, not {quoted(text)}") from None


def parse_game(typed: Any) -> str:
    """A game's name or path. The keys of a referee program are read apart, and leave it empty."""
    return "" if typed == {} else _require_scalar(typed).strip()


def parse_name(text: str) -> str:
    name = text.strip()
    if not 0 < len(name) <= MAX_NAME:
        raise ValueError(f"must have from 1 to {MAX_NAME} characters")
    if printable(name) != name:
        raise ValueError(f"must be one line with no control characters, not {quoted(text)}")
    return name


def parse_names(typed: Any) -> tuple[str, ...]:
    """A list of names, or one name."""
    items = typed if isinstance(typed, list) else [typed]
    if not all(isinstance(item, str) for item in items):
        raise ValueError("must be a list of names, such as [alice, bob]")
    return tuple(dict.fromkeys(item.strip() for item in items if item.strip()))


def parse_words(typed: Any) -> tuple[str, ...]:
    """A list of words, or a string split as a shell would."""
    try:
        words = shlex.split(typed) if isinstance(typed, str) else typed
    except ValueError:
        raise ValueError("has an unclosed quote or ends in a backslash. Write it as a list: [word, word]") from None
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise ValueError("must be a list of words, such as [--depth, 9]")
    if len(words) > MAX_WORDS or any("\0" in word for word in words):
        raise ValueError(f"must have at most {MAX_WORDS:,} words, and no NUL character")
    return tuple(words)


def _require_scalar(typed: Any) -> str:
    if not isinstance(typed, str):
        raise ValueError(f"must be one value, not {'a list' if isinstance(typed, list) else 'keys and values'}")
    return typed
