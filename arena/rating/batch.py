"""`rating: batch`: the TrueSkill model fitted to all results at once, by expectation propagation."""

import math
from collections.abc import Iterable
from statistics import NormalDist

import numpy as np

from arena.rating.factors import Evidence, Factors
from arena.rating.outcomes import count_outcomes
from arena.rating.sheet import Field, read_field
from arena.rating.skills import BETA, DRAW_PROBABILITY, MU, SIGMA, TAU, Skills
from arena.rating.tally import Tally

# The package widens a rating by TAU before each game. Doing so once makes the two agree on a single game.
_PRIOR_VARIANCE = SIGMA**2 + TAU**2
_PRIOR_GAMES = 10
"""The draw probability starts as if this many games between equal bots had shown it."""
_GAME_SPREAD = math.sqrt(2) * BETA
_LEAST_DRAW_PROBABILITY, _MAX_DRAW_PROBABILITY = 1e-4, 1 - 1e-9
_SETTLED = 1e-5
_MAX_SWEEPS = 500


def fit_tally(tally: Tally, bots: Iterable[str] = ()) -> Skills:
    """The skills alone, for formats that choose their next games by them."""
    return fit_batch(read_field(tally, bots))


def fit_batch(field: Field, draw_probability: float | None = None) -> Skills:
    """Fit every skill and, unless it is given, the draw probability."""
    size = len(field.bots)
    blocks = [Factors(outcomes) for sheet in field.sheets for outcomes in count_outcomes(sheet.evidence())]
    mean, covariance = np.zeros(size), np.eye(size) * _PRIOR_VARIANCE
    margin = _margin(draw_probability or DRAW_PROBABILITY)
    step, last_change = 1.0, np.zeros(2 * size + 1)
    for _ in range(_MAX_SWEEPS if blocks else 0):
        before = np.concatenate([mean, np.sqrt(covariance.diagonal()), [margin]])
        evidence = Evidence(np.eye(size) / _PRIOR_VARIANCE, np.zeros(size))
        for block in blocks:
            block.refine(mean, covariance, margin, step, evidence)
        covariance = np.asarray(np.linalg.inv(evidence.precision), dtype=np.float64)
        mean = covariance @ evidence.shift
        if draw_probability is None:
            margin += step * (_better_margin(margin, evidence) - margin)
        change = (np.concatenate([mean, np.sqrt(covariance.diagonal()), [margin]]) - before) / step
        if np.abs(change).max() < _SETTLED:
            break
        # All sites move at once, and can overshoot together. That shows as a change that undoes the last one.
        overshot = change @ last_change < -0.5 * (last_change @ last_change)
        step = step * 0.6 if overshot else min(1.0, step * 1.1)
        last_change = change
    return Skills(field.bots, MU + mean, covariance, _draw_probability(margin))


def _margin(draw_probability: float) -> float:
    return _GAME_SPREAD * NormalDist().inv_cdf((1 + draw_probability) / 2)


def _draw_probability(margin: float) -> float:
    return math.erf(margin / _GAME_SPREAD / math.sqrt(2))


def _better_margin(margin: float, evidence: Evidence) -> float:
    """One step of Newton's method on the log likelihood of the results and the prior's games."""
    drawn = _draw_probability(margin)
    density = 2 * NormalDist(sigma=_GAME_SPREAD).pdf(margin)
    draws, others = _PRIOR_GAMES * DRAW_PROBABILITY, _PRIOR_GAMES * (1 - DRAW_PROBABILITY)
    prior_slope = density * (draws / drawn - others / (1 - drawn))
    prior_curvature = (
        density**2 * (draws / drawn**2 + others / (1 - drawn) ** 2) + prior_slope * margin / _GAME_SPREAD**2
    )
    newton = (evidence.margin_slope + prior_slope) / (evidence.margin_curvature + prior_curvature)
    # Near zero the likelihood goes as the margin's logarithm, for which a step down is exact in this form.
    better = margin + newton if newton > 0 else margin / (1 - newton / margin)
    return min(max(better, _margin(_LEAST_DRAW_PROBABILITY)), _margin(_MAX_DRAW_PROBABILITY))
