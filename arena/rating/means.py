"""Each bot's mean of a figure that it has in every game, such as its score, and how sure those means are."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from arena.rating.arrays import Floats, Integers, TallyArrays
from arena.rating.normal import Z95

_BLOCK_SIZE = 8192
_EXACT_BITS = 26
"""Numbers of this many bits have an exact sum, in any order, however many games there are."""


class Means:
    """The means of `values`, which has an array for each part of the games, with NaN where a game is left out.

    A game and its repeats all count in the mean, and are one observation for its uncertainty.
    """

    def __init__(self, arrays: TallyArrays, values: Sequence[Floats]) -> None:
        count = len(arrays.bots)
        self.games: Integers = np.zeros(count, dtype=np.int64)
        sums = _ExactSums(count, max((_largest(part) for part in values), default=0))
        for games, part in zip(arrays.parts, values, strict=True):
            kept = ~np.isnan(part)
            self.games += np.bincount(games.bots[kept], minlength=count)
            sums.add(games.bots, part)
        divisor = np.maximum(self.games, 1)
        overall = math.fsum(sums.totals) / max(self.games.sum(), 1)
        self.mean: Floats = np.where(self.games > 0, sums.totals / divisor, overall)
        """A bot with no game has the mean of the whole field."""

        self._residuals: list[tuple[Integers, Floats]] = []
        observations = np.zeros(count)
        for games, part in zip(arrays.parts, values, strict=True):
            kept = ~np.isnan(part)
            seated, residuals = games.bots, np.where(kept, part - self.mean[games.bots], 0)
            if games.repeat.any():
                firsts = np.flatnonzero(~games.repeat)
                seated, residuals, kept = seated[firsts], np.add.reduceat(residuals, firsts), kept[firsts]
            self._residuals.append((seated, residuals))
            observations += np.bincount(seated[kept], minlength=count)
        of_squares = _ExactSums(count, max((_largest(part) for _, part in self._residuals), default=0) ** 2)
        for seated, residuals in self._residuals:
            of_squares.add(seated, residuals**2)
        squares = of_squares.totals

        # One more game, as variable as the whole field's, keeps a few equal figures from looking certain.
        within = math.fsum(squares * (observations / divisor) ** 2) / max(observations.sum(), 1)
        pooled = (within + _spread_between(self.mean, self.games)) or 1e-18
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


def _largest(values: Floats) -> float:
    return float(max(np.fmax.reduce(values, axis=None, initial=0), -np.fmin.reduce(values, axis=None, initial=0)))


class _ExactSums:
    """Each bot's sum, the same to the last bit in any order: the high and the low bits are added up apart."""

    def __init__(self, bot_count: int, largest: float) -> None:
        self._unit = 2.0 ** (max(math.frexp(largest)[1], -900) - _EXACT_BITS)
        self._high, self._low = np.zeros(bot_count), np.zeros(bot_count)

    def add(self, bots: Integers, values: Floats) -> None:
        for start in range(0, len(bots), _BLOCK_SIZE):
            seated = bots[start : start + _BLOCK_SIZE].astype(np.intp).ravel()
            units = values[start : start + _BLOCK_SIZE].ravel() / self._unit
            units[np.isnan(units)] = 0
            high = np.rint(units)
            self._high += np.bincount(seated, high, minlength=len(self._high))
            self._low += np.bincount(seated, np.rint((units - high) * 2**_EXACT_BITS), minlength=len(self._low))

    @property
    def totals(self) -> Floats:
        return np.asarray((self._high + self._low / 2**_EXACT_BITS) * self._unit)


def _student_factor(degrees: Floats) -> Floats:
    """How much wider Student's 95% interval is than the normal one, by the start of its Cornish-Fisher series."""
    return 1 + (Z95**2 + 1) / (4 * degrees) + (5 * Z95**4 + 16 * Z95**2 + 3) / (96 * degrees**2)
