"""Makes text from users and bots fit to show."""

from collections.abc import Iterable, Sequence

_CONTROLS = [*range(0x20), *range(0x7F, 0xA0)]
# Line and paragraph separators, the marks that reorder text, and halves of surrogate pairs.
_INVISIBLE = [0x2028, 0x2029, *range(0x202A, 0x202F), *range(0x2066, 0x206A), *range(0xD800, 0xE000)]
_ONE_LINE = {code: f"\\x{code:02x}" for code in _CONTROLS} | {code: f"\\u{code:04x}" for code in _INVISIBLE}
_MANY_LINES = {code: shown for code, shown in _ONE_LINE.items() if chr(code) not in "\n\t"}


def printable(text: str, *, lines: bool = False) -> str:
    """Spell out every character that could steer a terminal. With `lines`, line ends and tabs stay."""
    if text.isprintable():
        return text
    return text.replace("\r\n", "\n").translate(_MANY_LINES) if lines else text.translate(_ONE_LINE)


def shorten(text: str, most: int = 60) -> str:
    """Cut `text` to `most` characters, marking the cut."""
    return text if len(text) <= most else text[: most - 3] + "..."


def quoted(text: str) -> str:
    """Quote someone's text in a message: short, and on one line."""
    return f'"{printable(shorten(text))}"'


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`1 game`, `2,000 games`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Sequence[str], conjunction: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """` (did you mean "rounds"?)` for the nearest known word, or nothing if none is near."""
    import difflib

    nearest = difflib.get_close_matches(word[:100], list(known), n=1)
    return f" (did you mean {quoted(nearest[0])}?)" if nearest else ""


def duration(seconds: float) -> str:
    """`250 ms`, `1.5 s`, `12 min`, `3.2 h`."""
    for below, unit, size in ((1, "ms", 0.001), (120, "s", 1), (7200, "min", 60), (172_800, "h", 3600)):
        if seconds < below * 0.9995:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 86_400:,.0f} days"


def size(count: float) -> str:
    """A number of bytes as `300 KB` or `1.5 GB`, in powers of 1,024."""
    for unit, step in (("GB", 2**30), ("MB", 2**20), ("KB", 2**10)):
        if count >= step:
            return f"{round(count / step, 1):g} {unit}"
    return counted(int(count), "byte")
