"""The TrueSkill model's constants, and the result of fitting it."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from arena.rating.arrays import Floats
from arena.rating.standing import SeatAdvantage

# The defaults of the trueskill package.
MU = 25.0
SIGMA = MU / 3
BETA = SIGMA / 2
"""The standard deviation of a bot's performance in one game about its skill."""
TAU = SIGMA / 100
DRAW_PROBABILITY = 0.1
"""The chance that a game between equal bots is a draw."""


@dataclass(frozen=True, slots=True)
class Skills:
    """The fitted skills, as a joint normal distribution. The arrays follow `bots`, which are sorted by name."""

    bots: tuple[str, ...]
    mean: Floats
    covariance: Floats
    draw_probability: float
    seats: tuple[SeatAdvantage, ...] = ()
    """Empty unless the fit had a term for the seats."""

    def expected_share(self, gaps: Floats) -> Floats:
        """The share of the points that a bot takes from one that is each of `gaps` below it."""
        draw = NormalDist().inv_cdf((1 + self.draw_probability) / 2)
        steps = np.linspace(-12, 12, 2401)
        shares = [(NormalDist().cdf(step - draw) + NormalDist().cdf(step + draw)) / 2 for step in steps.tolist()]
        return np.asarray(np.interp(gaps / (math.sqrt(2) * BETA), steps, shares))
