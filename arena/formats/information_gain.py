"""Chooses the meetings that would most reduce the doubt about the order of the bots."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from arena.formats.interface import Group
from arena.rating.batch import fit_tally
from arena.rating.sheet import Floats
from arena.rating.skills import BETA, Skills
from arena.rating.tally import Tally

_CHOICES_A_BOT = 4
"""A larger wave repeats its choices, since each costs the square of the field."""
_MAX_WORK = 4e8


def most_telling(tally: Tally, bots: Sequence[str], seats: int, size: int) -> list[Group]:
    """`size` groups, each sorted, perhaps with repeats. Ties go to the bots that come first in `bots`."""
    forecast = _Forecast(fit_tally(tally, bots), bots)
    repeats = -(-size // (_CHOICES_A_BOT * len(bots)))
    # In a very large field, several groups with no bot in common are chosen from each forecast.
    at_once = min(len(bots) // seats, 1 + int(size / repeats * len(bots) ** 2 / _MAX_WORK))
    groups: list[Group] = []
    while len(groups) * repeats < size:
        chosen = _best_groups(forecast.gains(), seats, at_once)
        forecast.expect([pair for group in chosen for pair in combinations(group, 2)], 2 * repeats)
        groups += [tuple(sorted(bots[number] for number in group)) for group in chosen]
    return (groups * repeats)[:size]


class _Forecast:
    """The covariance of the skills as it will be after the games chosen so far, whatever their results.

    The doubt is the sum, over all pairs, of the variance of their gap times how much that gap's sign is in question.
    """

    def __init__(self, skills: Skills, bots: Sequence[str]) -> None:
        order = [skills.bots.index(bot) for bot in bots]
        self.covariance = skills.covariance[np.ix_(order, order)]
        gap = np.subtract.outer(skills.mean[order], skills.mean[order])
        variance = _of_gaps(self.covariance) + np.eye(len(bots))
        in_question = np.exp(-(gap**2) / (2 * variance)) / np.sqrt(variance) + 1e-6
        weights = np.diag(in_question.sum(axis=1)) - in_question
        self.doubt = self.covariance @ weights @ self.covariance
        # What one game tells about a gap. It is most between equals, and close to this bell elsewhere.
        spread = 2 * BETA**2 + variance
        self.information = 2 / np.pi / spread * np.exp(-(gap**2) / (2.5 * spread)) + 1e-9

    def gains(self) -> Floats:
        """By how much a meeting of each pair would reduce the doubt."""
        gains: Floats = _of_gaps(self.doubt) / (0.5 / self.information + _of_gaps(self.covariance))
        # Rounding keeps the last bits of the arithmetic from breaking ties.
        return (gains / float(gains.max())).round(9)

    def expect(self, pairs: Sequence[tuple[int, int]], games: int) -> None:
        """Take in `games` games between each of `pairs`."""
        ones, others = map(list, zip(*pairs, strict=True))
        moved = self.covariance[:, ones] - self.covariance[:, others]
        pulled = self.doubt[:, ones] - self.doubt[:, others]
        noise = np.diag(1 / (games * self.information[ones, others]))
        gain = moved @ np.linalg.inv(noise + moved[ones] - moved[others])
        self.covariance -= gain @ moved.T
        half = gain @ (pulled.T - (pulled[ones] - pulled[others]) @ gain.T / 2)
        self.doubt -= half + half.T


def _of_gaps(matrix: Floats) -> Floats:
    """For a covariance, the variance of the difference of each pair."""
    gaps: Floats = np.add.outer(matrix.diagonal(), matrix.diagonal()) - 2 * matrix
    return gaps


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
