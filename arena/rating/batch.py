"""Fits the TrueSkill model to all results at once, by expectation propagation: `rating: batch`."""

import math
from collections.abc import Iterable
from statistics import NormalDist

import numpy as np

from arena.rating.arrays import TallyArrays, copy_to_arrays
from arena.rating.outcomes import count_outcomes
from arena.rating.sites import Sites, SiteSums
from arena.rating.skills import BETA, DRAW_PROBABILITY, MU, SIGMA, TAU, Skills
from arena.rating.tally import Tally

# The package widens a rating by TAU before each game. Doing so once makes the two agree on a single game.
_PRIOR_VARIANCE = SIGMA**2 + TAU**2
_PRIOR_GAMES = 10
"""The weight of the default draw probability, in games between equal bots."""
_GAP_DEVIATION = math.sqrt(2) * BETA
_MIN_DRAW_PROBABILITY, _MAX_DRAW_PROBABILITY = 1e-4, 1 - 1e-9
_TOLERANCE = 1e-5
_MAX_SWEEPS = 500


def fit_skills(tally: Tally, bots: Iterable[str] = ()) -> Skills:
    """Fit the skills without making a leaderboard, for formats that choose their next games by them."""
    return fit_batch(copy_to_arrays(tally, bots))


def fit_batch(arrays: TallyArrays, draw_probability: float | None = None) -> Skills:
    """Fit every skill and, unless it is given, the draw probability."""
    bot_count = len(arrays.bots)
    blocks = [Sites(outcomes) for games in arrays.parts for outcomes in count_outcomes(games.informative())]
    mean, covariance = np.zeros(bot_count), np.eye(bot_count) * _PRIOR_VARIANCE
    draw_margin = _draw_margin(draw_probability or DRAW_PROBABILITY)
    step, last_change = 1.0, np.zeros(2 * bot_count + 1)
    for _ in range(_MAX_SWEEPS if blocks else 0):
        before = np.concatenate([mean, np.sqrt(covariance.diagonal()), [draw_margin]])
        sums = SiteSums(np.eye(bot_count) / _PRIOR_VARIANCE, np.zeros(bot_count))
        for block in blocks:
            block.refine(mean, covariance, draw_margin, step, sums)
        covariance = np.asarray(np.linalg.inv(sums.precision), dtype=np.float64)
        mean = covariance @ sums.shift
        if draw_probability is None:
            draw_margin += step * (_next_draw_margin(draw_margin, sums) - draw_margin)
        change = (np.concatenate([mean, np.sqrt(covariance.diagonal()), [draw_margin]]) - before) / step
        if np.abs(change).max() < _TOLERANCE:
            break
        # All sites move at once, and can overshoot together. That shows as a change that undoes the last one.
        overshot = change @ last_change < -0.5 * (last_change @ last_change)
        step = step * 0.6 if overshot else min(1.0, step * 1.1)
        last_change = change
    return Skills(arrays.bots, MU + mean, covariance, _draw_probability(draw_margin))


def _draw_margin(draw_probability: float) -> float:
    return _GAP_DEVIATION * NormalDist().inv_cdf((1 + draw_probability) / 2)


def _draw_probability(draw_margin: float) -> float:
    return math.erf(draw_margin / _GAP_DEVIATION / math.sqrt(2))


def _next_draw_margin(draw_margin: float, sums: SiteSums) -> float:
    """One step of Newton's method on the log likelihood of the results and the prior's games."""
    drawn = _draw_probability(draw_margin)
    density = 2 * NormalDist(sigma=_GAP_DEVIATION).pdf(draw_margin)
    draws, others = _PRIOR_GAMES * DRAW_PROBABILITY, _PRIOR_GAMES * (1 - DRAW_PROBABILITY)
    prior_slope = density * (draws / drawn - others / (1 - drawn))
    prior_curvature = (
        density**2 * (draws / drawn**2 + others / (1 - drawn) ** 2) + prior_slope * draw_margin / _GAP_DEVIATION**2
    )
    newton = (sums.margin_slope + prior_slope) / (sums.margin_curvature + prior_curvature)
    # Near zero the likelihood goes as the margin's logarithm, for which a step down is exact in this form.
    better = draw_margin + newton if newton > 0 else draw_margin / (1 - newton / draw_margin)
    return min(max(better, _draw_margin(_MIN_DRAW_PROBABILITY)), _draw_margin(_MAX_DRAW_PROBABILITY))
