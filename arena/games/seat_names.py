"""Calls seats by their players' names. A game knows no names, so its sentences say "Seat 0"."""

import re
from collections.abc import Sequence
from itertools import count

ORDINALS = ("first", "second")
"""For the players of a game of two who have no names, as in a solution."""
_SEAT = re.compile(r"\b[Ss]eat ([0-9]{1,3})\b")
_LABEL = re.compile(r"\b[Ss]eat ([0-9]{1,3}):")


def free_name(name: str, taken: Sequence[str]) -> str:
    """`name`, with a number after it if it is taken."""
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(name for name in names if name not in taken)


def with_names(sentence: str, names: Sequence[str]) -> str:
    """Turn "Seat 0 picks 17" into "alice picks 17". `Arena.withNames` does the same in a page."""
    return _SEAT.sub(lambda seat: names[int(seat[1])] if int(seat[1]) < len(names) else seat[0], sentence)


def has_labels(drawing: Sequence[str]) -> bool:
    """Whether a drawing speaks of seats in labels and nowhere else, so that its reader needs no seat's number."""
    text = "\n".join(drawing)
    return bool(_LABEL.search(text)) and not _SEAT.search(_LABEL.sub("", text))


def with_named_labels(drawing: Sequence[str], names: Sequence[str]) -> list[str]:
    """Name only the labels of a drawing, such as "Seat 0:". All get one width, so that its columns stay in line."""
    width = max(map(len, names)) + 1
    return [_LABEL.sub(lambda label: with_names(label[0], names).ljust(width), line) for line in drawing]
