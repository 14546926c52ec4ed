"""The result of a game: the part of its record that ratings, formats and reports need."""

from typing import NamedTuple

VOID = "void"
"""What every seat of a void game has in the place of a reason for a forfeit."""


class Result(NamedTuple):
    """One game, without its moves. The tuples are in seat order.

    `start_hash` covers the options and any deal. `moves_hash` is None if there were no moves, or they are unknown.
    Together they show when a game only repeats another.
    """

    id: str
    round: int
    bots: tuple[str, ...]
    ranks: tuple[int, ...]
    scores: tuple[float, ...] | None = None
    forfeits: tuple[str | None, ...] | None = None
    """Each seat's reason for a forfeit, or None in place of the tuple if nobody forfeited."""
    start_hash: int = 0
    moves_hash: int | None = None
    slowest_ms: tuple[float, ...] | None = None
    mean_ms: tuple[float, ...] | None = None
    seated: bool = True
    """Whether the order is known to be the seats. A file from elsewhere may just list the winner first."""

    @property
    def void(self) -> bool:
        """Whether a referee program failed to finish the game. Its ranks then mean nothing, and it is never rated."""
        return self.forfeits is not None and self.forfeits[0] == VOID
