"""Chooses the games that would most reduce the uncertainty about the order of the bots."""

from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np

from arena.formats.interface import Group
from arena.rating.arrays import Floats, row_blocks
from arena.rating.batch import fit_skills
from arena.rating.skills import BETA
from arena.rating.tally import Tally

_MAX_CHOICES_PER_BOT = 4
"""The most groups chosen in a wave, for each bot. A larger wave repeats them, since each takes O(bots²) time."""
_MAX_OPERATIONS = 4e8


def most_informative_groups(tally: Tally, bots: Sequence[str], seats: int, size: int, top: int = 0) -> list[Group]:
    """Choose `size` groups, each sorted, perhaps with repeats. Ties go to the bots that come first in `bots`.

    With `top`, only the order of that many first places matters.
    """
    forecast = _Forecast(*_fit_in_order(tally, bots), top)
    repeats = -(-size // (_MAX_CHOICES_PER_BOT * len(bots)))
    # In a very large field, several groups with no bot in common are chosen from each forecast.
    at_once = min(len(bots) // seats, 1 + int(size / repeats * len(bots) ** 2 / _MAX_OPERATIONS))
    groups: list[Group] = []
    while len(groups) * repeats < size:
        chosen = _best_groups(forecast.gains(), seats, at_once)
        forecast.add_games([pair for group in chosen for pair in combinations(group, 2)], 2 * repeats)
        groups += [tuple(sorted(bots[number] for number in group)) for group in chosen]
    return (groups * repeats)[:size]


def _fit_in_order(tally: Tally, bots: Sequence[str]) -> tuple[Floats, Floats]:
    """The mean and the covariance of the skills of `bots`."""
    skills = fit_skills(tally, bots)
    order = [skills.bots.index(bot) for bot in bots]
    return skills.mean[order], skills.covariance[np.ix_(order, order)]


class _Forecast:
    """The covariance of the skills as it will be after the games chosen so far, whatever their results.

    The uncertainty is the sum, over all pairs, of the variance of their gap times a weight, which is high where the
    gap's sign is unsure. `weighted` is covariance × weights × covariance, from which a game's gain follows.
    It works in blocks of rows, and holds four whole matrices at most.
    """

    def __init__(self, mean: Floats, covariance: Floats, top: int) -> None:
        self.covariance = covariance
        self.weighted = covariance @ _weights(mean, covariance, top) @ covariance
        self.information = np.empty_like(covariance)
        for rows in row_blocks(len(mean)):
            gap, variance = _gaps(mean, covariance, rows)
            # What one game tells about a gap. It is most between equals, and close to this bell curve elsewhere.
            spread = 2 * BETA**2 + variance
            self.information[rows] = 2 / np.pi / spread * np.exp(-(gap**2) / (2.5 * spread)) + 1e-9

    def gains(self) -> Floats:
        """By how much a game between each pair would reduce the uncertainty."""
        gains = np.empty_like(self.covariance)
        for rows in row_blocks(len(gains)):
            variance = 0.5 / self.information[rows] + _gap_variances(self.covariance, rows)
            gains[rows] = _gap_variances(self.weighted, rows) / variance
        gains /= float(gains.max())
        # Rounding keeps the last bits of the arithmetic from breaking ties.
        return gains.round(9, out=gains)

    def add_games(self, pairs: Sequence[tuple[int, int]], games: int) -> None:
        """Update the forecast for `games` games between each of `pairs`."""
        ones, others = map(list, zip(*pairs, strict=True))
        with_gaps = self.covariance[:, ones] - self.covariance[:, others]
        weighted_with_gaps = self.weighted[:, ones] - self.weighted[:, others]
        noise = np.diag(1 / (games * self.information[ones, others]))
        gain = with_gaps @ np.linalg.inv(noise + with_gaps[ones] - with_gaps[others])
        self.covariance -= gain @ with_gaps.T
        half = gain @ (weighted_with_gaps.T - (weighted_with_gaps[ones] - weighted_with_gaps[others]) @ gain.T / 2)
        for rows in row_blocks(len(half)):
            self.weighted[rows] -= half[rows] + half[:, rows].T


def _weights(mean: Floats, covariance: Floats, top: int) -> Floats:
    """Minus each pair's weight, with the sum of a bot's weights added on the diagonal."""
    weights = np.empty_like(covariance)
    chance_in_top = _chance_tie_is_in_top(mean, covariance, top) if 0 < top < len(mean) - 1 else lambda _: 1.0
    for rows in row_blocks(len(mean)):
        gap, variance = _gaps(mean, covariance, rows)
        of_pairs = np.exp(-(gap**2) / (2 * variance)) / np.sqrt(variance) * chance_in_top(rows) + 1e-6
        weights[rows] = np.eye(len(gap), len(mean), rows.start) * of_pairs.sum(axis=1, keepdims=True) - of_pairs
    return weights


def _gaps(mean: Floats, covariance: Floats, rows: slice) -> tuple[Floats, Floats]:
    """The gap of each pair of these rows, and its variance. A bot's with itself is 1, so that it can divide."""
    gap = np.subtract.outer(mean[rows], mean)
    return gap, _gap_variances(covariance, rows) + np.eye(len(gap), len(mean), rows.start)


def _chance_tie_is_in_top(mean: Floats, covariance: Floats, top: int) -> Callable[[slice], Floats]:
    """For each pair of some rows, about the chance that the two, if equally strong, would share a `top` place."""
    # The level of the whole field is unsure too, but changes no place.
    variance = np.maximum(covariance.diagonal() - 2 * covariance.mean(axis=1) + covariance.mean(), 1e-9)
    deviation = np.sqrt(variance)
    low, high = float((mean - 10 * deviation).min()), float((mean + 10 * deviation).max())
    for _ in range(50):
        cutoff = (low + high) / 2
        above = _normal_cdf((mean - cutoff) / deviation)
        low, high = (cutoff, high) if above.sum() > top + 0.5 else (low, cutoff)
    # The cutoff is as unsure as the bots that are near it.
    cutoff_variance = np.average(variance, weights=above * (1 - above) + 1e-12) / 2

    def chance(rows: slice) -> Floats:
        tie_variance = 1 / np.add.outer(1 / variance[rows], 1 / variance)
        tie_level = np.add.outer(mean[rows] / variance[rows], mean / variance) * tie_variance
        return _normal_cdf((tie_level - cutoff) / np.sqrt(tie_variance + cutoff_variance))

    return chance


def _normal_cdf(z: Floats) -> Floats:
    """The logistic curve that is nearest. Its longer tails give a bot that began badly another chance."""
    return np.asarray((1 + np.tanh(0.85 * z)) / 2)


def _gap_variances(matrix: Floats, rows: slice) -> Floats:
    """For a covariance, the variance of the difference of each pair of these rows."""
    diagonal = matrix.diagonal().copy()
    return np.asarray(np.add.outer(diagonal[rows], diagonal) - 2 * matrix[rows])


def _best_groups(gains: Floats, seats: int, count: int) -> list[list[int]]:
    np.fill_diagonal(gains, -np.inf)
    groups = []
    for _ in range(count):
        group = list(divmod(int(gains.argmax()), len(gains)))
        while len(group) < seats:
            group.append(int(gains[group].sum(axis=0).argmax()))
        gains[group] = gains[:, group] = -np.inf
        groups.append(group)
    return groups
