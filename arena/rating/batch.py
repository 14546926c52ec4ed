"""Fits the TrueSkill model to all results at once, by expectation propagation: `rating: batch`."""

import math
from collections.abc import Iterable, Iterator
from statistics import NormalDist

import numpy as np

from arena.rating.arrays import Floats, TallyArrays, copy_to_arrays
from arena.rating.normal import Z95
from arena.rating.outcomes import count_outcomes
from arena.rating.seats import seats_matter
from arena.rating.sites import Sites, SiteSums
from arena.rating.skills import BETA, DRAW_PROBABILITY, MU, SIGMA, TAU, Skills
from arena.rating.standing import SeatAdvantage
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
    """Fit the skills with no term for the seats, for formats that choose their next games by them.

    Stored adaptive tournaments were paired by these numbers, so not one bit of them may change.
    """
    return fit_batch(copy_to_arrays(tally, bots))


def fit_batch(
    arrays: TallyArrays, draw_probability: float | None = None, *, seats: bool = False, always: bool = False
) -> Skills:
    """Fit every skill and, unless it is given, the draw probability.

    With `seats`, games that show a sign of uneven seats get an advantage for each seat, with the prior of a skill.
    With `always` too, all games whose seats are known get one.
    """
    bot_count = size = len(arrays.bots)
    blocks: list[Sites] = []
    seat_terms: list[range] = []
    for games in (part.informative() for part in arrays.parts):
        by_seat = seats and ((always and games.seated and len(games.bots) > 0) or seats_matter(games, bot_count))
        blocks += [Sites(outcomes, size) for outcomes in count_outcomes(games, by_seat=by_seat)]
        if by_seat:
            seat_terms.append(range(size, size + games.seats))
            size += games.seats
    mean, covariance = np.zeros(size), np.eye(size) * _PRIOR_VARIANCE
    draw_margin = _draw_margin(draw_probability or DRAW_PROBABILITY)
    step, last_change = 1.0, np.zeros(2 * size + 1)
    for _ in range(_MAX_SWEEPS if blocks else 0):
        before = np.concatenate([mean, np.sqrt(covariance.diagonal()), [draw_margin]])
        sums = SiteSums(np.eye(size) / _PRIOR_VARIANCE, np.zeros(size))
        for block in blocks:
            block.refine(mean, covariance, draw_margin, step, sums)
        del covariance  # The inversion holds four such matrices without it.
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
    advantages = tuple(advantage for terms in seat_terms for advantage in _advantages(mean, covariance, terms))
    mean, covariance = mean[:bot_count], covariance[:bot_count, :bot_count]
    return Skills(arrays.bots, MU + mean, covariance, _draw_probability(draw_margin), advantages)


def _advantages(mean: Floats, covariance: Floats, terms: range) -> Iterator[SeatAdvantage]:
    last = terms[-1]
    for seat, term in enumerate(terms):
        gap = float(mean[term] - mean[last])
        doubt = Z95 * math.sqrt(covariance[term, term] + covariance[last, last] - 2 * covariance[term, last])
        yield SeatAdvantage(len(terms), seat, round(gap, 6), round(gap - doubt, 6), round(gap + doubt, 6))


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
