"""What a game may put in a line of the protocol."""

from collections.abc import Sequence

_REFEREE_WORDS = {"arena", "game", "seat", "players", "seed", "option", "limit", "start", "legal", "clock", "go", "end"}


def is_word(text: object) -> bool:
    return isinstance(text, str) and text.isprintable() and text.split() == [text]


def moves_fault(legal: Sequence[object]) -> str | None:
    """What is wrong with the moves offered to a seat that must act, if anything."""
    if not legal or isinstance(legal, str):
        return "a seat must act, so `legal` must be a list of moves"
    for move in legal:
        if not is_word(move):
            return f"a move must be a string of one word, not {move!r}"
    return "`legal` lists a move twice" if len(set(legal)) < len(legal) else None


def line_fault(line: object) -> str | None:
    """What is wrong with an event or a line of a view, if anything."""
    if not (isinstance(line, str) and line.strip() and line.isprintable()):
        return f"a protocol line must be one line of text, not {line!r}"
    if line.split()[0] in _REFEREE_WORDS:
        return f"the line {line!r} starts with a word that belongs to the referee"
    return None
