"""What a game may put in a line of the protocol."""

from collections.abc import Sequence
from typing import Any

MAX_WORD_LENGTH = 200
MAX_MOVE_BYTES = 64 * 1024
"""The length of a free-form move in UTF-8."""
MAX_CHARACTERS = 1_000_000
"""The most characters in a view, or in a list of legal moves. A bot reads them on its own clock."""

_REFEREE_WORDS = {"arena", "game", "seat", "players", "seed", "option", "limit", "start", "legal", "clock", "go", "end"}


def is_word(text: object) -> bool:
    return isinstance(text, str) and 0 < len(text) <= MAX_WORD_LENGTH and text.isprintable() and " " not in text


def moves_problem(legal: Sequence[Any]) -> str | None:
    """What is wrong with the moves offered to a seat that must act, if anything."""
    if not legal or isinstance(legal, str):
        return "a seat must act, so `legal` must be a list of moves, or None for a free-form move"
    for move in legal:
        if not is_word(move):
            return f"a move must be a string of up to {MAX_WORD_LENGTH} characters in one word, not {move!r}"
    if len(set(legal)) < len(legal):
        return "`legal` lists a move twice"
    return _size_problem("the moves of `legal`", legal)


def free_form_problem(move: object) -> str | None:
    """What is wrong with a move that `parse` or `sample` gave, if anything."""
    if isinstance(move, str) and move.isprintable() and move == move.strip():
        return None
    return f"a free-form move must be one line of text with no space at either end, not {move!r}"


def lines_problem(lines: Sequence[Any], free_form: bool = False) -> str | None:
    """What is wrong with some events or the lines of a view, if anything. `free_form` is said of their turn."""
    reserved = _REFEREE_WORDS | {"example"} if free_form else _REFEREE_WORDS
    for line in lines:
        if not (isinstance(line, str) and line.strip() and line.isprintable()):
            return f"a protocol line must be one line of text, not {line!r}"
        if line.split(maxsplit=1)[0] in reserved:
            return f"the line {line!r} starts with a word that belongs to the referee"
    return _size_problem("the protocol lines", lines)


def _size_problem(what: str, texts: Sequence[str]) -> str | None:
    characters = sum(map(len, texts)) + len(texts)
    if characters > MAX_CHARACTERS:
        return f"{what} come to {characters:,} characters, and the most is {MAX_CHARACTERS:,}"
    return None
