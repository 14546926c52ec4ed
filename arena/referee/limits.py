"""What one bot may use in one game."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from arena.text import duration, size

MB = 2**20


@dataclass(frozen=True, slots=True)
class Limits:
    """The `limits` of a tournament file. Times are in seconds and sizes in bytes."""

    move: float = 1.0
    game: float | None = None
    startup: float = 10.0
    memory: int = 512 * MB
    output: int = 16 * MB
    processes: int = 1

    def changed(self, changes: Iterable[tuple[str, Any]]) -> "Limits":
        """These limits with other values. A limit that only a later release knows is skipped."""
        return replace(self, **{name: value for name, value in changes if hasattr(self, name)})


def milliseconds(seconds: float) -> int:
    return round(seconds * 1000)


def show_limit(limit: str, value: float | None) -> str:
    """The value of one field of Limits, with its unit."""
    if value is None:
        return "no limit"
    if limit in ("memory", "output"):
        return size(value)
    return f"{value:,.0f}" if limit == "processes" else duration(value)
