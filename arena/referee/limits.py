"""What one bot may use in one game."""

from dataclasses import dataclass

MB = 2**20


@dataclass(frozen=True, slots=True)
class Limits:
    """Times are in seconds and sizes in bytes."""

    move: float = 1.0
    game: float | None = None
    startup: float = 10.0
    memory: int = 512 * MB
    output: int = 16 * MB
    processes: int = 1
