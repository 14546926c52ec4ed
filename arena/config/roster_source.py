"""The value of a tournament file's `roster`."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class RosterSource:
    """A roster's file, and the headings of the columns that the organiser has chosen, if any."""

    path: Path
    id: str = ""
    name: tuple[str, ...] = ()
