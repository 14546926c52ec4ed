"""What one bot may use in one game."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from arena.text import duration, size

MB = 2**20
UNTIMED_MOVE = 60.0
"""The seconds for a move that only `nodes` or `depth` limits, so that an engine that hangs still forfeits."""
REPLACE_MOVE = ("time", "nodes", "depth")
"""The limits beside which `move` has no default."""
TIME_LIMITS = ("move", "game", "startup", *REPLACE_MOVE)
"""The limits that Arena's own referee keeps, and that a referee program leaves without effect."""


class Budget(NamedTuple):
    """A time control, or what is left of one: `ms` for `moves` moves or, with 0 of those, for the whole game."""

    ms: int
    increment_ms: int = 0
    moves: int = 0

    def __str__(self) -> str:
        """The form that `Limits.time` and PGN have, such as `40/60+0.1`."""
        period, increment = f"{self.moves}/" if self.moves else "", f"+{self.increment_ms / 1000:.10g}"
        return f"{period}{self.ms / 1000:.10g}{increment if self.increment_ms else ''}"


@dataclass(frozen=True, slots=True)
class Limits:
    """The `limits` of a tournament file. Times are in seconds and sizes in bytes."""

    move: float | None = 1.0
    game: float | None = None
    startup: float = 10.0
    memory: int = 512 * MB
    output: int = 16 * MB
    processes: int = 1
    time: str | None = None
    """A Budget as text. It takes the place of `game`."""
    cores: int = 1
    nodes: int | None = None
    depth: int | None = None
    referee: float = 600.0
    """How long a referee program may take for a game."""

    @property
    def budget(self) -> Budget | None:
        """The time control that `time` or `game` sets."""
        if self.time:
            return _read_budget(self.time)
        return None if self.game is None else Budget(milliseconds(self.game))

    @property
    def first_move(self) -> float:
        """The seconds for a move: `move`, or without it all that the clock starts with."""
        if self.move is not None:
            return self.move
        return budget.ms / 1000 if (budget := self.budget) else UNTIMED_MOVE

    def changed(self, changes: Iterable[tuple[str, Any]]) -> "Limits":
        """These limits with other values. A limit that only a later release knows is skipped.

        A new `time` or `game` replaces the other, and a limit of REPLACE_MOVE leaves only a `move` that comes with it.
        """
        known = {name: value for name, value in changes if name in self.__dataclass_fields__}
        dropped: dict[str, Any] = {"move": None} if any(map(known.get, REPLACE_MOVE)) else {}
        if known.get("time") or known.get("game"):
            dropped |= {"time": None, "game": None}
        return replace(self, **dropped | known)


@lru_cache(maxsize=64)
def _read_budget(text: str) -> Budget:
    moves, _, times = text.rpartition("/")
    seconds, _, increment = times.partition("+")
    return Budget(milliseconds(float(seconds)), milliseconds(float(increment or 0)), int(moves or 0))


def milliseconds(seconds: float) -> int:
    return round(seconds * 1000)


def show_limit(limit: str, value: float | str | None) -> str:
    """The value of one field of Limits, with its unit."""
    if value is None:
        return "no limit"
    if isinstance(value, str):
        return value
    if limit in ("memory", "output"):
        return size(value)
    return f"{value:,.0f}" if limit in ("processes", "cores", "nodes", "depth") else duration(value)
