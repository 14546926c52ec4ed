"""A sequential test, on pairs of games, of whether one bot is stronger than another.

A pair is worth 0 to 4 half points, so the test is *pentanomial*. Nothing is assumed of how often each of the five
comes up: each hypothesis takes the likeliest distribution with its mean. That one may give weight to a score not yet
seen, so a short run of equal scores is never taken for a variance of zero.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

Verdict: TypeAlias = Literal["stronger", "not-stronger", "undecided"]
Pairs: TypeAlias = Sequence[int]
"""How many pairs gave the new bot 0, 1, 2, 3 and 4 half points."""

ERROR_RATE = 0.05
MAX_ELO = 2000.0
"""Stands for the end of an interval that the games leave open."""

_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
_EARLY_STOP_ODDS = 50
"""The test by betting errs this many times less often than the main one."""
_HALF_CHI_SQUARE_95 = 1.920729


@dataclass(frozen=True, slots=True)
class Hypotheses:
    """The two hypotheses of the test: the new bot is ahead by `elo0` (not stronger), or by `elo1` (stronger).

    `alpha` is the chance of `stronger` at `elo0`, and `beta` the chance of `not-stronger` at `elo1`.
    """

    elo0: float = 0.0
    elo1: float = 10.0
    alpha: float = ERROR_RATE
    beta: float = ERROR_RATE

    @property
    def bounds(self) -> tuple[float, float]:
        """The log likelihood ratios that end the test: the lower with `not-stronger`, the upper with `stronger`."""
        return -math.log((1 - self.alpha) / self.beta), math.log((1 - self.beta) / self.alpha)

    def log_ratio(self, pairs: Pairs) -> float:
        """The log of how much likelier the pairs are at `elo1` than at `elo0`."""
        return _likelihood_loss(pairs, score_of(self.elo0)) - _likelihood_loss(pairs, score_of(self.elo1))

    def verdict(self, pairs: Pairs) -> Verdict:
        ratio, (lower, upper) = self.log_ratio(pairs), self.bounds
        if not lower < ratio < upper:
            return "stronger" if ratio > 0 else "not-stronger"
        # Between close hypotheses the ratio moves slowly even in a one-sided match. So also test by betting: stake
        # half of the wealth on each pair, at odds that are fair under the less likely hypothesis. If that is true, the
        # chance that the wealth ever grows N times is at most one in N (Ville's inequality).
        stake, mean = (0.5, score_of(self.elo0)) if ratio > 0 else (-0.5, score_of(self.elo1))
        bound = math.log(_EARLY_STOP_ODDS / (self.alpha if ratio > 0 else self.beta))
        if _log_wealth(pairs, mean, stake / (mean if ratio > 0 else 1 - mean)) >= bound:
            return "stronger" if ratio > 0 else "not-stronger"
        return "undecided"

    def verdict_by_interval(self, pairs: Pairs) -> Verdict:
        """The verdict on a number of pairs that was fixed before play. It goes by the 95% interval."""
        low, high = elo_interval(pairs)
        return "stronger" if low > self.elo0 else "not-stronger" if high < self.elo1 else "undecided"


def score_of(elo: float) -> float:
    """The mean score of a game for a bot that is `elo` ahead."""
    return 1 / (1 + math.pow(10, -elo / 400))


def estimate_elo(pairs: Pairs) -> float:
    """The Elo difference of the mean score. A score of 0 or 100% has none, and is taken as if one game were drawn."""
    half_a_point = 1 / (4 * sum(pairs))
    return _elo_of(min(max(_mean(pairs), half_a_point), 1 - half_a_point))


def elo_interval(pairs: Pairs) -> tuple[float, float]:
    """The differences that a likelihood ratio test at 95% does not reject."""
    centre = estimate_elo(pairs)
    return _interval_end(pairs, centre, -MAX_ELO), _interval_end(pairs, centre, MAX_ELO)


def _elo_of(score: float) -> float:
    return min(max(400 * math.log10(score / (1 - score)), -MAX_ELO), MAX_ELO)


def _mean(pairs: Pairs) -> float:
    return sum(count * score for count, score in zip(pairs, _SCORES, strict=True)) / sum(pairs)


def _interval_end(pairs: Pairs, inside: float, outside: float) -> float:
    # Bisection. Importing SciPy's root finders would add most of a second to every comparison.
    if _likelihood_loss(pairs, score_of(outside)) <= _HALF_CHI_SQUARE_95:
        return outside
    while abs(outside - inside) > 0.001:
        middle = (inside + outside) / 2
        if _likelihood_loss(pairs, score_of(middle)) <= _HALF_CHI_SQUARE_95:
            inside = middle
        else:
            outside = middle
    return inside


def _log_wealth(pairs: Pairs, mean: float, stake: float) -> float:
    """The log of what a wealth of 1 becomes by betting `stake` of it on each pair's score being above `mean`."""
    return sum(
        [count * math.log1p(stake * (score - mean)) for count, score in zip(pairs, _SCORES, strict=True) if count]
    )


def _likelihood_loss(pairs: Pairs, mean: float) -> float:
    """The log likelihood lost by requiring this mean score.

    By Lagrange's duality it is the log wealth at the best stake that risks no debt, which Newton's method finds.
    """
    seen = [(count, score - mean) for count, score in zip(pairs, _SCORES, strict=True) if count]
    low, stake, high = -1 / (1 - mean), 0.0, 1 / mean
    while seen and high - low > 1e-9:
        slope = curvature = 0.0
        for count, excess in seen:
            gain = excess / (1 + stake * excess)
            slope += count * gain
            curvature += count * gain * gain
        if slope * slope <= 1e-8 * curvature:
            break
        low, high = (stake, high) if slope > 0 else (low, stake)
        newton = stake + slope / curvature
        stake = newton if low < newton < high else (low + high) / 2
    return _log_wealth(pairs, mean, stake)
