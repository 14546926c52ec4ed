"""Turns a value that a program passed into the text that a person would have typed."""

import os
import sys

from arena.errors import SettingError
from arena.text import quoted


def as_text(what: str, value: object) -> str:
    """`value` as text that a path, a command or the store can hold. `what` names it in an error."""
    try:
        text = os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)
    except ValueError:
        raise SettingError(f"{what} has a number of over {sys.get_int_max_str_digits():,} digits") from None
    try:
        text.encode(errors="surrogateescape")
    except UnicodeEncodeError as error:
        raise SettingError(f"{what} has {quoted(text[error.start])}, which is half of a character") from None
    return text


def wrong_kind(what: str, must: str, value: object) -> SettingError:
    """The error for a value of a type that `what` does not take. `must` follows `what` in the sentence."""
    shown = repr(value) if isinstance(value, str | bytes) else as_text(what, value)
    return SettingError(f"{what} {must}, not {quoted(shown)}")
