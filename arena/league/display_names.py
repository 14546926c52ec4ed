"""Makes the names in a roster short enough for a bot, and different from each other."""

from collections.abc import Collection, Iterator
from itertools import count

from arena.league import limits
from arena.league.upload import fold_name

UNNAMED = "Entrant"
"""The display name of an entrant whose row has none that may be shown."""
MAX_LENGTH = limits.MAX_NAME_LENGTH - len(" 500")
"""It leaves room for a number."""

_GAP = "..."
_MAX_TAIL, _MAX_SHARED_LETTERS = 22, 8


def cut(name: str) -> str:
    return name[:MAX_LENGTH].strip()


def forms(name: str, all_names: Collection[str]) -> Iterator[str]:
    """The display names that `name` may have, best first."""
    short = _shortened(name, all_names)
    return (short if number == 1 and short != UNNAMED else f"{short} {number}" for number in count(1))


def is_form_of(shown: str, name: str) -> bool:
    """Whether `forms` could give `shown` for `name`, whatever the other names were."""
    unnumbered, _, number = shown.rpartition(" ")
    for short in (shown, unnumbered) if number.isdigit() else (shown,):
        head, gap, tail = short.partition(_GAP)
        if short == cut(name) or (gap and name.startswith(head) and tail in name[len(head) :]):
            return True
    return False


def _shortened(name: str, all_names: Collection[str]) -> str:
    """`name` without its end. If the end is all that tells it from another name, it loses its middle instead."""
    if len(name) <= MAX_LENGTH:
        return name
    start = fold_name(cut(name))
    alike = [other for other in all_names if fold_name(cut(other)) == start]
    if len(set(map(fold_name, alike))) == 1:
        return cut(name)
    places = range(MAX_LENGTH, len(name))
    shared = next((at for at in places if any(other[at : at + 1] != name[at] for other in alike)), len(name))
    word = max(name.rfind(mark, 0, min(shared + 1, len(name) - 1)) + 1 for mark in " -_")
    tail = name[max(word, shared - _MAX_SHARED_LETTERS) :][:_MAX_TAIL].strip()
    return name[: MAX_LENGTH - len(_GAP) - len(tail)].strip() + _GAP + tail
