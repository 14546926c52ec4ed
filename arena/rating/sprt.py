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
BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
MAX_ELO = 2000.0
"""Stands for the end of an interval that the games leave open."""

_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
_ROUT = math.log(1000)
_HALF_CHI_SQUARE_95 = 1.920729


@dataclass(frozen=True, slots=True)
class Hypotheses:
    """The new bot is ahead by `elo0` (not stronger), or by `elo1` (stronger)."""

    elo0: float
    elo1: float

    def log_ratio(self, pairs: Pairs) -> float:
        """The log of how much likelier the pairs are at `elo1` than at `elo0`."""
        return _misfit(pairs, score_of(self.elo0)) - _misfit(pairs, score_of(self.elo1))

    def verdict(self, pairs: Pairs) -> Verdict:
        ratio = self.log_ratio(pairs)
        if abs(ratio) >= BOUND:
            return "stronger" if ratio > 0 else "not-stronger"
        # Between close hypotheses the ratio moves slowly even in a rout. So also bet half of a purse on each pair,
        # at the odds of the hypothesis in doubt: if that is true, the purse grows a thousandfold once in a thousand.
        stake, odds = (0.5, score_of(self.elo0)) if ratio > 0 else (-0.5, score_of(self.elo1))
        if _log_purse(pairs, odds, stake / (odds if ratio > 0 else 1 - odds)) >= _ROUT:
            return "stronger" if ratio > 0 else "not-stronger"
        return "undecided"


def score_of(elo: float) -> float:
    """The mean score of a game for a bot that is `elo` ahead."""
    return 1 / (1 + math.pow(10, -elo / 400))


def estimate_elo(pairs: Pairs) -> float:
    """From the mean score. A clean sweep, which has no finite Elo, is taken as if one game had been drawn."""
    half_a_point = 1 / (4 * sum(pairs))
    return _elo_of(min(max(_mean(pairs), half_a_point), 1 - half_a_point))


def elo_interval(pairs: Pairs) -> tuple[float, float]:
    """The differences that a likelihood ratio test at 95% does not reject."""
    centre = estimate_elo(pairs)
    return _last_fit(pairs, centre, -MAX_ELO), _last_fit(pairs, centre, MAX_ELO)


def _elo_of(score: float) -> float:
    return min(max(400 * math.log10(score / (1 - score)), -MAX_ELO), MAX_ELO)


def _mean(pairs: Pairs) -> float:
    return sum(count * score for count, score in zip(pairs, _SCORES, strict=True)) / sum(pairs)


def _last_fit(pairs: Pairs, fits: float, beyond: float) -> float:
    if _misfit(pairs, score_of(beyond)) <= _HALF_CHI_SQUARE_95:
        return beyond
    while abs(beyond - fits) > 0.001:
        middle = (fits + beyond) / 2
        if _misfit(pairs, score_of(middle)) <= _HALF_CHI_SQUARE_95:
            fits = middle
        else:
            beyond = middle
    return fits


def _log_purse(pairs: Pairs, mean: float, stake: float) -> float:
    """What is left of 1 after betting `stake` on each pair's score being above `mean`."""
    return sum(
        [count * math.log1p(stake * (score - mean)) for count, score in zip(pairs, _SCORES, strict=True) if count]
    )


def _misfit(pairs: Pairs, mean: float) -> float:
    """The log likelihood lost by insisting on this mean score.

    By Lagrange's duality it is the purse at the best stake that cannot go into debt, which Newton's method finds.
    """
    seen = [(count, score - mean) for count, score in zip(pairs, _SCORES, strict=True) if count]
    low, stake, high = -1 / (1 - mean), 0.0, 1 / mean
    while seen and high - low > 1e-9:
        slope = curvature = 0.0
        for count, lead in seen:
            gain = lead / (1 + stake * lead)
            slope += count * gain
            curvature += count * gain * gain
        if slope * slope <= 1e-8 * curvature:
            break
        low, high = (stake, high) if slope > 0 else (low, stake)
        newton = stake + slope / curvature
        stake = newton if low < newton < high else (low + high) / 2
    return _log_purse(pairs, mean, stake)
