"""The result of a game: the part of its record that ratings, formats and reports need."""

from typing import NamedTuple


class Result(NamedTuple):
    """One game, without its moves. The tuples are in seat order.

    `start` is a hash of the options and, if the game has one, the deal. `line` is a hash of the moves, or None if
    there were none or they are unknown. Together they show when a game only repeats another.
    """

    id: str
    round: int
    bots: tuple[str, ...]
    ranks: tuple[int, ...]
    scores: tuple[float, ...] | None = None
    forfeits: tuple[str | None, ...] | None = None
    """Each seat's reason for a forfeit, or None in place of the tuple if nobody forfeited."""
    start: int = 0
    line: int | None = None
    slowest_ms: tuple[float, ...] | None = None
    mean_ms: tuple[float, ...] | None = None
