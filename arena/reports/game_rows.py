"""The rows of the page's lists of games, with each seat's outcome already worked out."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from arena.rating.points import DRAW, LOSS, WIN, half_points
from arena.rating.result import Result

_LETTERS = {WIN: "w", DRAW: "d", LOSS: "l"}
_MAX_SEATS_COMPARED = 10


def game_row(result: Result) -> dict[str, Any]:
    """One row of a league's list, in which every game has a replay."""
    keys = ("id", "round", "bots", "ranks", "scores", "forfeits")
    return {key: getattr(result, key) for key in keys} | {"replay": True, "outcomes": _outcomes_of(result)}


def packed_row(result: Result, places: Mapping[str, int]) -> tuple[Any, ...]:
    """One row of a report that is one file, which embedded.js unpacks. It names the bots by their `places`."""
    bots = [places[bot] for bot in result.bots]
    return result.id, result.round, bots, result.ranks, result.scores, result.forfeits or 0, _outcomes_of(result)


def _outcomes_of(result: Result) -> tuple[str, ...]:
    return _outcomes(result.ranks, tuple(map(bool, result.forfeits or (None,) * len(result.ranks))))


@lru_cache(maxsize=1024)
def _outcomes(ranks: tuple[int, ...], forfeited: tuple[bool, ...]) -> tuple[str, ...]:
    """Letters for each seat: w, d or l for the game, and in a group of a few seats one more against each seat."""
    first = _LETTERS[DRAW if ranks.count(1) > 1 else WIN]
    compared = ranks if 2 < len(ranks) <= _MAX_SEATS_COMPARED else ()
    return tuple(
        (_LETTERS[LOSS] if out or rank > 1 else first)
        + "".join(_LETTERS[half_points(rank, other, out)] for other in compared)
        for rank, out in zip(ranks, forfeited, strict=True)
    )
