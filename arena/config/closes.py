"""Reads and writes a moment with its time zone, such as `2027-03-01 18:00 Europe/Paris`."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from arena.text import did_you_mean, quoted

_EXAMPLE = "2027-03-01 18:00 Europe/Paris"
_MOMENT = re.compile(
    r"(2\d{3})-(\d\d?)-(\d\d?)(?:T|,? )(\d\d?):(\d\d)(?::(\d\d)(?:\.(\d{1,6}))?)? ?(?:([ap]m)\b ?)?(.*)",
    re.IGNORECASE | re.ASCII,
)
_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+])(0?\d|1[0-4])(?::?([0-5]\d))?")


def parse_moment(text: str, default_zone: tzinfo | None = None) -> datetime:
    """The one moment that `text` names, in its own zone. Raises ValueError, whose words follow a key's name."""
    found = _MOMENT.fullmatch(" ".join(text[:200].split()))
    if not found:
        raise ValueError(f"must be a date, a time and a zone, such as {_EXAMPLE}, not {quoted(text)}")
    year, month, day, hour, minute, second = (int(part or 0) for part in found.groups()[:6])
    fraction, half, zone_name = found.groups()[6:]
    if half and 1 <= hour <= 12:
        hour = hour % 12 + (12 if half.lower() == "pm" else 0)
    ends_day = (hour, minute, second) == (24, 0, 0)
    try:
        local = datetime(year, month, day, 0 if ends_day else hour, minute, second, int((fraction or "").ljust(6, "0")))
    except ValueError as error:
        raise ValueError(f"has no such date or time as {quoted(text)}: {error}") from None
    local += timedelta(days=ends_day)
    zone = _find_zone(zone_name) if zone_name else default_zone
    if zone is None:
        raise ValueError(f"needs a time zone after the time, as in {local:%Y-%m-%d %H:%M} Europe/Paris, or UTC")
    first, second_time = local.replace(tzinfo=zone), local.replace(tzinfo=zone, fold=1)
    if first.utcoffset() != second_time.utcoffset():
        fault = "happens twice" if first.timestamp() < second_time.timestamp() else "does not exist"
        offsets = " or ".join(one.isoformat()[-6:] for one in (first, second_time))
        raise ValueError(
            f"is {local:%Y-%m-%d %H:%M}, which {fault} in {zone}, as the clocks change. "
            f"Choose another time, or put {offsets} in place of the zone"
        )
    return first


def moment_text(moment: datetime) -> str:
    """A moment as the tournament file would give it."""
    repeats = moment.replace(fold=0).utcoffset() != moment.replace(fold=1).utcoffset()
    zone = moment.isoformat()[-6:] if repeats else moment.tzinfo
    return f"{moment:%Y-%m-%d %H:%M}{f':{moment:%S}' if moment.second else ''} {zone}"


def _find_zone(typed: str) -> tzinfo:
    word = typed.strip("()[]").lower().replace("−", "-")
    if word in ("z", "utc", "gmt"):
        return UTC
    if offset := _OFFSET.fullmatch(word):
        return timezone(int(f"{offset[1]}1") * timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)))
    if name := _zones().get(word.replace(" ", "_")):
        return ZoneInfo(name)
    if not _zones():
        raise ValueError("names a zone, and this machine has none. Run `pip install tzdata`, or give an offset: +01:00")
    cities = [name for folded, name in _zones().items() if folded.endswith(f"/{word.replace(' ', '_')}")]
    guess = f" (did you mean {quoted(min(cities))}?)" if cities else did_you_mean(typed, _zones().values())
    raise ValueError(f"has the unknown zone {quoted(typed)}{guess}. Give one such as Europe/Paris, UTC or +01:00")


@cache
def _zones() -> dict[str, str]:
    """Each zone by its name in lower case. Short names such as EST are left out, as people mean several by them."""
    return {name.lower(): name for name in available_timezones() if "/" in name}
