"""The TrueSkill model's constants, and what a fit of it believes about every bot."""

import math
from dataclasses import dataclass
from statistics import NormalDist

from arena.rating.sheet import Floats

# The defaults of the trueskill package.
MU = 25.0
SIGMA = MU / 3
BETA = SIGMA / 2
"""The spread of a bot's performance in one game about its skill."""
TAU = SIGMA / 100
DRAW_PROBABILITY = 0.1
"""Of a game between equal bots."""


@dataclass(frozen=True, slots=True)
class Skills:
    """A joint normal belief. The arrays follow `bots`, which are sorted by name."""

    bots: tuple[str, ...]
    mean: Floats
    covariance: Floats
    draw_probability: float

    def chance_better(self, bot: int, other: int) -> float:
        """The chance that the skill of one bot, given by its number, is above that of another."""
        variance = self.covariance[bot, bot] + self.covariance[other, other] - 2 * self.covariance[bot, other]
        return NormalDist().cdf((self.mean[bot] - self.mean[other]) / math.sqrt(variance))
