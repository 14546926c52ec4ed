"""What a ranking is given and what it returns, and the steps that rankings share."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from statistics import NormalDist

import numpy as np

from arena.rating.arrays import Booleans, Floats, TallyArrays
from arena.rating.means import Means
from arena.rating.meetings import Meetings
from arena.rating.skills import Skills

# Bots with the same results differ only by rounding errors, which are far smaller than this.
_TIE_TOLERANCE = 1e-6
_SAMPLES = 1000
_SAMPLES_IN_TAIL = 25


@dataclass(frozen=True, slots=True)
class Evidence:
    """The games, and what has been worked out from them. Bots are given by their numbers."""

    arrays: TallyArrays
    method: str
    skills: Skills
    scores: Means
    meetings: Meetings


@dataclass(frozen=True, slots=True)
class Ranking:
    """An order of the bots, and how sure it is."""

    sorted_by: str
    """What decides the order, in words that follow "by"."""
    ranks: list[int]
    """Each bot's rank. Bots that tie share the better one."""
    order: list[int]
    """The bots, best first."""
    intervals: list[tuple[int, int]]
    """The 95% interval of each bot's rank."""
    chance_better: Callable[[int, int], float]
    """The chance that one bot is really better than another, in this ranking's sense."""
    figure: str | None = None
    """The field of `Standing` that tables show as the reason for the order."""
    caveats: tuple[str, ...] = ()
    """Findings that say why this order may mislead."""


def ranks_by(*values: Floats | Booleans) -> list[int]:
    """Each bot's rank, the highest value first. Each further array breaks the ties that are left."""
    ranks = [1] * len(values[0])
    for value in (each.astype(np.float64) for each in values):
        before = ranks.copy()
        for rank, (above, bot) in enumerate(pairwise(np.lexsort([-value, np.array(before)]).tolist()), start=2):
            tied = before[above] == before[bot] and not value[above] > value[bot] + _TIE_TOLERANCE
            ranks[bot] = ranks[above] if tied else rank
    return ranks


def in_order(ranks: Sequence[int], tie_order: Sequence[int] = ()) -> list[int]:
    """The bots, best first. Those that tie are listed in `tie_order`, or else by name."""
    return sorted(tie_order or range(len(ranks)), key=ranks.__getitem__)


def chance_above(mean: Floats, covariance: Floats, bot: int, other: int) -> float:
    """The chance that one bot's true value is above another's, where the values have a joint normal distribution."""
    variance = covariance[bot, bot] + covariance[other, other] - 2 * covariance[bot, other]
    return NormalDist().cdf((mean[bot] - mean[other]) / math.sqrt(variance))


def normal_ranking(
    sorted_by: str, figure: str, ranks: list[int], mean: Floats, covariance: Floats, caveats: tuple[str, ...] = ()
) -> Ranking:
    """A ranking by a figure whose true values have a joint normal distribution."""
    order = _order_of_draws(ranks, covariance)
    spread = np.linalg.cholesky(covariance[np.ix_(order, order)])
    draws = mean[order] + np.random.default_rng(0).standard_normal((_SAMPLES, len(order))) @ spread.T
    del spread
    drawn_ranks = np.sort((-draws).argsort(axis=1).argsort(axis=1) + 1, axis=0)
    by_rank: dict[int, list[int]] = {}
    for place, bot in enumerate(order):
        ends = drawn_ranks[[_SAMPLES_IN_TAIL, -1 - _SAMPLES_IN_TAIL], place].tolist()
        by_rank.setdefault(ranks[bot], [ranks[bot]]).extend(ends)
    intervals = {rank: (min(ends), max(ends)) for rank, ends in by_rank.items()}
    chance_better = partial(chance_above, mean, covariance)
    return Ranking(
        sorted_by, ranks, in_order(ranks), [intervals[rank] for rank in ranks], chance_better, figure, caveats
    )


def _order_of_draws(ranks: list[int], covariance: Floats) -> list[int]:
    """The bots by rank, and those that tie by their covariances with each rank, so that names change nothing."""
    largest, shared, all_ranks = covariance.diagonal().max(initial=0), Counter(ranks), np.array(ranks)

    def key(bot: int) -> tuple[int, float, bytes]:
        row = (covariance[bot] / largest).round(9) + 0.0
        return ranks[bot], row[bot], row[np.lexsort([row, all_ranks])].tobytes() if shared[ranks[bot]] > 1 else b""

    return sorted(range(len(ranks)), key=key)
