"""The value of a tournament file's `kit`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from arena.entries.entry import Entry
from arena.games.options import Typed


@dataclass(frozen=True)
class KitSettings:
    """What the organiser lists for the kit. `offered` is None if the file has no `kit`."""

    offered: bool | None = None
    bots: tuple[Entry, ...] = ()
    options: Mapping[str, Typed] = field(default_factory=dict)
    """The options for practice, as typed."""
    tournament_options: Mapping[str, Typed] = field(default_factory=dict, compare=False)
    """The tournament's own, as typed."""
