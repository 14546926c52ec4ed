"""Reads numbers, durations and sizes as people type them. A ValueError completes the sentence "KEY ..."."""

import re
from collections.abc import Mapping
from decimal import Decimal

from arena.referee.limits import Budget, milliseconds
from arena.text import duration, quoted, size

MAX_SEED = 2**256 - 1
MAX_PERIOD = 10_000
_MIN_SECONDS = 0.001
_MAX_SECONDS = 24 * 3600.0

_QUANTITY = re.compile(r"\+?(?P<number>-?[0-9.,][0-9.,_' ]{0,120}?(?:e[+-]?[0-9]{1,2})?) *(?P<unit>[a-z]*)")
_GROUPED = re.compile(r"-?[1-9][0-9]{0,2}([,_' ])[0-9]{3}(?:\1[0-9]{3})*")
_DECIMAL = re.compile(r"-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?")
_MILLISECONDS = {
    unit: length
    for units, length in (
        (("ms", "msec", "msecs", "millis", "millisecond", "milliseconds"), 1),
        (("", "s", "sec", "secs", "second", "seconds"), 1000),
        (("m", "min", "mins", "minute", "minutes"), 60_000),
        (("h", "hr", "hrs", "hour", "hours"), 3_600_000),
        (("d", "day", "days"), 86_400_000),
    )
    for unit in units
}
_BYTES = {"": 2**20, "b": 1, "byte": 1, "bytes": 1} | {
    unit: 1024**power
    for power, prefix in enumerate(("kilo", "mega", "giga", "tera"), start=1)
    for unit in (*(prefix[0] + end for end in ("", "b", "i", "ib")), prefix + "byte", prefix + "bytes")
}


def parse_whole(text: str, least: int, most: int) -> int:
    """`10`, `"10"`, `010`, `10.0`, `1,000`, `1e3` or `0xff`."""
    word = text.strip().lower()
    if re.fullmatch(r"[1-9][0-9]{0,2}\.000", word):
        raise ValueError(f"is ambiguous: {quoted(text)} may mean {word[:-4]} or {word[:-4]}000. Write digits alone")
    number = Decimal(int(word, 16)) if re.fullmatch(r"0x[0-9a-f]{1,80}", word) else _number(word, {"": 1})
    if number is None or number != int(number) or not least <= number <= most:
        highest = f"{most:,}" if most < 2**64 else f"2^{most.bit_length()} - 1"
        raise ValueError(f"must be a whole number from {least:,} to {highest}, not {quoted(text)}")
    return int(number)


def parse_seed(text: str) -> int:
    return parse_whole(text, 0, MAX_SEED)


def parse_duration(text: str, least: float = _MIN_SECONDS, most: float = _MAX_SECONDS) -> float:
    """`250ms`, `0.5s`, `2 min` or bare seconds, as seconds in whole milliseconds."""
    number = _number(text, _MILLISECONDS)
    if number is None:
        raise ValueError(f"must be a duration such as 250ms, 0.5s or 2 min, not {quoted(text)}")
    if not least <= float(number / 1000) <= most:
        raise ValueError(f"must be from {duration(least)} to {duration(most)}, not {quoted(text)}")
    return round(number) / 1000


def parse_time_control(text: str) -> str:
    """`10+0.1`, `40/60` or `1:30+1`, as cutechess writes them, in the one form that `Limits.time` has."""
    found = re.fullmatch(r"(?:([^/]+)/)?(?:([0-9]{1,4}):)?([^/:+]+)(?:\+([^/:+]+))?", text.strip())
    try:
        if found is None:
            raise ValueError
        moves = parse_whole(found[1], 1, MAX_PERIOD) if found[1] else 0
        seconds = 60 * int(found[2] or 0) + parse_duration(found[3], least=0)
        increment = parse_duration(found[4], least=0) if found[4] else 0
    except ValueError:
        raise ValueError(
            "must be [MOVES/][MINUTES:]SECONDS[+INCREMENT], such as 10+0.1, 40/60 or 1:30+1, with up to "
            f"{MAX_PERIOD:,} moves and {duration(_MAX_SECONDS)}, not {quoted(text)}"
        ) from None
    if not _MIN_SECONDS <= seconds <= _MAX_SECONDS:
        raise ValueError(f"must start with {duration(_MIN_SECONDS)} to {duration(_MAX_SECONDS)}, unlike {quoted(text)}")
    return str(Budget(milliseconds(seconds), milliseconds(increment), moves))


def parse_size(text: str, least: int, most: int) -> int:
    """`512MB`, `512 MiB`, `1g` or bare megabytes, as bytes. Each unit is 1,024 of the one before."""
    number = _number(text, _BYTES)
    if number is None:
        raise ValueError(f"must be a size such as 512MB or 1g, not {quoted(text)}")
    if not least <= number <= most:
        bare = " (a bare number is megabytes)" if text.strip()[-1].isdigit() else ""
        raise ValueError(f"must be from {size(least)} to {size(most)}, not {quoted(text)}{bare}")
    return round(number)


def _number(text: str, units: Mapping[str, int]) -> Decimal | None:
    """The number times its unit, or None if `text` is no such thing."""
    match = _QUANTITY.fullmatch(text.strip().lower())
    if match is None or match["unit"] not in units:
        return None
    digits, scale = match["number"], units[match["unit"]]
    if grouped := _GROUPED.fullmatch(digits):
        # Nobody types a fraction of the smallest unit, but `1,500s` could be either.
        if scale > 1 and digits.count(",") == 1:
            readings = f"{digits.replace(',', '')} or {digits.replace(',', '.')}"
            raise ValueError(f"is ambiguous: the number in {quoted(text)} may mean {readings}. Write one of those")
        digits = digits.replace(grouped[1], "")
    digits = digits.replace(",", ".")
    if not _DECIMAL.fullmatch(digits):
        return None
    # Arithmetic would round a long seed to 28 digits.
    return Decimal(digits) if scale == 1 else Decimal(digits) * scale
