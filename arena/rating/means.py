"""Each bot's mean of a figure that it has in every game, such as its score, and how sure those means are."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from arena.rating.arrays import Floats, Integers, TallyArrays
from arena.rating.normal import Z95

_EXACT_BITS = 26
"""Numbers of this many bits have an exact sum, in any order, however many games there are."""


class Means:
    """The means of `values`, which has an array for each part of the games, with NaN where a game is left out.

    A game and its repeats all count in the mean, and are one observation for its uncertainty.
    """

    def __init__(self, arrays: TallyArrays, values: Sequence[Floats]) -> None:
        count = len(arrays.bots)
        known = [~np.isnan(part) for part in values]
        bots = np.concatenate(
            [np.zeros(0, np.intp), *(games.bots[kept] for games, kept in zip(arrays.parts, known, strict=True))]
        )
        figures = np.concatenate([np.zeros(0), *(part[kept] for part, kept in zip(values, known, strict=True))])
        self.games: Integers = np.bincount(bots, minlength=count)
        sums, divisor = _exact_sums(bots, figures, count), np.maximum(self.games, 1)
        self.mean: Floats = np.where(self.games > 0, sums / divisor, math.fsum(sums) / max(len(bots), 1))
        """A bot with no game has the mean of the whole field."""

        self._residuals: list[tuple[Integers, Floats]] = []
        squares, observations = np.zeros(count), np.zeros(count)
        for games, part, kept in zip(arrays.parts, values, known, strict=True):
            seated, residuals = games.bots, np.where(kept, part - self.mean[games.bots], 0)
            if games.repeat.any():
                firsts = np.flatnonzero(~games.repeat)
                seated, residuals, kept = seated[firsts], np.add.reduceat(residuals, firsts), kept[firsts]
            self._residuals.append((seated, residuals))
            squares += _exact_sums(seated.ravel(), residuals.ravel() ** 2, count)
            observations += np.bincount(seated[kept], minlength=count)

        # One more game, as variable as the whole field's, keeps a few equal figures from looking certain.
        pooled = (math.fsum(squares) / max(len(bots), 1) + _spread_between(self.mean, self.games)) or 1e-18
        observations = np.maximum(observations, 1)
        self._scale = _student_factor(observations) / divisor
        self.variance: Floats = (squares + pooled * (divisor / observations) ** 2) * self._scale**2

    def covariance(self) -> Floats:
        """The covariance of the means. Two bots' figures in one game are seldom independent."""
        products = np.zeros((len(self.mean), len(self.mean)))
        for bots, residuals in self._residuals:
            for seat, other in combinations(range(bots.shape[1]), 2):
                cells = bots[:, seat].astype(np.intp) * len(products) + bots[:, other]
                np.add.at(products.reshape(-1), cells, residuals[:, seat] * residuals[:, other])
        return (products + products.T) * np.outer(self._scale, self._scale) + np.diag(self.variance)


def mean_scores(arrays: TallyArrays) -> Means:
    """Each bot's own score. A forfeit earns the lowest score of any whole game, and the other seats get none."""
    whole = [np.where(games.forfeited.any(axis=1, keepdims=True), np.nan, games.scores) for games in arrays.parts]
    lowest = _lowest(whole)
    if math.isnan(lowest):
        lowest = _lowest([games.scores for games in arrays.parts])
    for games, scores in zip(arrays.parts, whole, strict=True):
        scores[games.forfeited] = lowest
    return Means(arrays, whole)


def _lowest(parts: Sequence[Floats]) -> float:
    return float(np.fmin.reduce([np.nan, *(np.fmin.reduce(part, axis=None, initial=np.nan) for part in parts)]))


def _spread_between(means: Floats, games: Integers) -> float:
    return float(np.cov(means, fweights=games, ddof=0)) if games.any() else 0.0


def _exact_sums(bots: Integers, values: Floats, count: int) -> Floats:
    """Each bot's sum, the same to the last bit in any order: the high and the low bits are added up apart."""
    sums = np.zeros(count)
    unit = 2.0 ** max(math.frexp(np.abs(values).max(initial=0))[1], -900)
    for _ in range(2):
        unit /= 2**_EXACT_BITS
        bits = np.rint(values / unit) * unit
        sums += np.bincount(bots, bits, minlength=count)
        values = values - bits
    return sums


def _student_factor(degrees: Floats) -> Floats:
    """How much wider Student's 95% interval is than the normal one, by the start of its Cornish-Fisher series."""
    return 1 + (Z95**2 + 1) / (4 * degrees) + (5 * Z95**4 + 16 * Z95**2 + 3) / (96 * degrees**2)
