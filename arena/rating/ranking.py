"""The ways to put the bots in order. Each is one `by_*` function that returns a `Ranking`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from arena.rating.arrays import Floats
from arena.rating.skills import Skills

# Bots with the same results differ only by rounding errors, which are far smaller than this.
_TIE_TOLERANCE = 1e-6


@dataclass(frozen=True, slots=True)
class Ranking:
    """An order of the bots, which are given by their numbers."""

    sorted_by: str
    """What decides the order, in words that follow "by"."""
    ranks: list[int]
    """Each bot's rank. Bots that tie share the better one."""
    order: list[int]
    """The bots, best first."""


def by_rating(skills: Skills, method: str) -> Ranking:
    if method == "batch":
        return _by_value("mu", skills.mean)
    return _by_value("mu - 3 sigma", skills.mean - 3 * np.sqrt(skills.covariance.diagonal()))


def by_bracket(bots: Sequence[str], places: Mapping[str, int], tie_break: Ranking) -> Ranking:
    """Rank by the places of a knockout, lowest first. A bot without a place comes last."""
    return _by_value("the bracket", -np.array([places.get(bot, 2**31) for bot in bots], np.float64), tie_break.order)


def _by_value(sorted_by: str, values: Floats, tie_order: Sequence[int] = ()) -> Ranking:
    """Rank the highest value first. Bots that tie are listed in `tie_order`, or else by name."""
    ranks = [1] * len(values)
    for rank, (above, bot) in enumerate(pairwise(np.argsort(-values).tolist()), start=2):
        ranks[bot] = ranks[above] if values[above] - values[bot] < _TIE_TOLERANCE else rank
    return Ranking(sorted_by, ranks, sorted(tie_order or range(len(values)), key=ranks.__getitem__))
