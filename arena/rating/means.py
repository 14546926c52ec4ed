"""Each bot's mean of a figure that it has in every game, such as its score, and how sure those means are."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from arena.rating.arrays import Floats, GameArrays, Integers, TallyArrays, differs_from_previous
from arena.rating.normal import Z95

_MIN_IN_PAIRING = 6
"""The games, repeats aside, from which a pairing has a mean of its own."""
_BLOCK_SIZE = 8192
_EXACT_BITS = 26
"""Numbers of this many bits have an exact sum, in any order, however many games there are."""


class Means:
    """The means of `values`, which has an array for each part of the games, with NaN where a game is left out.

    A game and its repeats all count in the mean, and are one observation for its uncertainty. The schedule is not
    luck, so a game's luck is its distance from the bot's mean against the same opponents, where they met often enough.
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
        observations, fitted = np.zeros(count), np.zeros(count)
        for games, part in zip(arrays.parts, values, strict=True):
            kept = ~np.isnan(part)
            owners, means, sizes, cells = _pairings(games, part, self.mean)
            # A pairing's own mean lies nearer to its games than the true one does, which Bessel's factor undoes.
            bessel = np.sqrt(np.where(sizes > 0, sizes / np.maximum(sizes - 1, 1), 1))
            seated, residuals = games.bots, np.where(kept, (part - means[cells]) * bessel[cells], 0)
            if games.repeat.any():
                firsts = np.flatnonzero(~games.repeat)
                seated, residuals, kept = seated[firsts], np.add.reduceat(residuals, firsts), kept[firsts]
            self._residuals.append((seated, residuals))
            observations += np.bincount(seated[kept], minlength=count)
            fitted += np.bincount(owners[sizes > 0], minlength=count)
        of_squares = _ExactSums(count, max((_largest(part) for _, part in self._residuals), default=0) ** 2)
        for seated, residuals in self._residuals:
            of_squares.add(seated, residuals**2)
        squares = of_squares.totals

        # One more game, as variable as the whole field's, keeps a few equal figures from looking certain.
        within = math.fsum(squares * (observations / divisor) ** 2) / max(observations.sum(), 1)
        pooled = (within + _spread_between(self.mean, self.games)) or 1e-18
        observations = np.maximum(observations, 1)
        self._scale = _student_factor(np.maximum(observations - fitted, 1)) / divisor
        # A pairing's few games may miss its rare outcomes, so each pairing gets one more game with the field's luck.
        added = pooled + fitted * within
        self.variance: Floats = (squares + added * (divisor / observations) ** 2) * self._scale**2

    def covariance(self) -> Floats:
        """The covariance of the means. Two bots' figures in one game are seldom independent."""
        products = np.zeros((len(self.mean), len(self.mean)))
        for bots, residuals in self._residuals:
            for seat, other in combinations(range(bots.shape[1]), 2):
                cells = bots[:, seat].astype(np.intp) * len(products) + bots[:, other]
                np.add.at(products.reshape(-1), cells, residuals[:, seat] * residuals[:, other])
        products += products.T
        products *= np.outer(self._scale, self._scale)
        products += np.diag(self.variance)
        return products


def mean_scores(arrays: TallyArrays) -> Means:
    """Each bot's own score. A forfeit earns the lowest score of any whole game, and the other seats get none."""
    whole = [np.where(games.forfeited.any(axis=1, keepdims=True), np.nan, games.scores) for games in arrays.parts]
    lowest = _lowest(whole)
    if math.isnan(lowest):
        lowest = _lowest([games.scores for games in arrays.parts])
    for games, scores in zip(arrays.parts, whole, strict=True):
        scores[games.forfeited] = lowest
    return Means(arrays, whole)


def _pairings(games: GameArrays, values: Floats, overall: Floats) -> tuple[Integers, Floats, Integers, Integers]:
    """Put each value in a cell: that of its bot against the same opponents, in any order of seats.

    Returns each cell's bot, mean and number of observations, and each value's cell. A cell with too few observations
    has the bot's `overall` mean, and 0 for their number.
    """
    first = differs_from_previous(*games.bots.T)
    seatings, seating_of = games.bots[first], np.cumsum(first) - 1
    members = np.sort(seatings, axis=1)
    order = np.lexsort(members.T)
    new = differs_from_previous(*members[order].T)
    pairing = np.empty(len(order), dtype=np.intp)
    pairing[order] = np.cumsum(new) - 1
    # Pairings with few games share one cell for each bot, so that there are far fewer cells than games.
    large = np.bincount(pairing[seating_of]) >= _MIN_IN_PAIRING
    own = len(overall) + (np.cumsum(large) - 1)[pairing, None] * games.seats + seatings.argsort(axis=1).argsort(axis=1)
    cells = np.where(large[pairing, None], own, seatings).astype(np.int32)[seating_of]
    owners = np.concatenate([np.arange(len(overall)), members[order][new][large].ravel()])

    kept = ~np.isnan(values)
    sizes = np.bincount(cells[kept & ~games.repeat[:, None]], minlength=len(owners))
    sizes[: len(overall)] = 0
    sizes[sizes < _MIN_IN_PAIRING] = 0
    sums = _ExactSums(len(owners), _largest(values))
    sums.add(cells, values)
    means = sums.totals / np.maximum(np.bincount(cells[kept], minlength=len(owners)), 1)
    return owners, np.where(sizes > 0, means, overall[owners]), sizes, cells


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
