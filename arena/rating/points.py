"""A game's points: the one definition that formats, comparisons and head-to-head counts share."""

from typing import Any

from arena.rating.result import Result

WIN, DRAW, LOSS = 2, 1, 0
"""The half points for each outcome. They also index the last axis of an array of counts."""


def half_points(rank: Any, other_rank: Any, forfeited: Any) -> Any:
    """WIN, DRAW or LOSS for one seat against another. It takes numbers, or NumPy arrays of them.

    The better rank wins. A seat that forfeits earns nothing by a tie, so two that forfeit together both lose.
    """
    return WIN * (rank < other_rank) + ((rank == other_rank) > forfeited)


def points(result: Result) -> list[float]:
    """Each seat's points against all the others: one for a win, and a half for a draw."""
    ranks, forfeits = result.ranks, result.forfeits or (None,) * len(result.ranks)
    return [
        sum([half_points(rank, other, bool(forfeit)) for other in ranks[:seat] + ranks[seat + 1 :]]) / 2
        for seat, (rank, forfeit) in enumerate(zip(ranks, forfeits, strict=True))
    ]
