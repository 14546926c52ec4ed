"""One step of expectation propagation for a block of outcomes.

An outcome says of each *gap*, the performance of one bot minus that of the next, that it is above the draw margin
or, in a tie, within it. Each such fact is replaced by a normal *site* on the gap, chosen so that the gap's mean and
variance come out right. All games with one outcome share their sites. The last axis of every array is the outcome.
"""

from dataclasses import dataclass
from functools import reduce
from operator import iadd

import numpy as np

from arena.rating.arrays import Floats
from arena.rating.normal import truncate_normal
from arena.rating.outcomes import Outcomes
from arena.rating.skills import BETA

_NOISE_VARIANCE = BETA**2
_UNBOUNDED = 1e6
# A gap that is known a thousand times better than before is as good as exact, and more would cost digits.
_MIN_VARIANCE = 1e-6


@dataclass(slots=True)
class SiteSums:
    """The sum of all sites: a normal factor on the skills, and the log likelihood's derivatives in the draw margin."""

    precision: Floats
    shift: Floats
    margin_slope: float = 0.0
    margin_curvature: float = 0.0


class Sites:
    """The sites of a block of outcomes, each as a precision and a shift (precision times mean)."""

    def __init__(self, outcomes: Outcomes, first_seat: int = 0) -> None:
        """If the outcomes have seats, their advantages are in the belief too, from the index `first_seat` on."""
        self._first_seat = first_seat
        self._outcomes = outcomes
        self._precision = np.zeros(outcomes.tied.shape)
        self._shift = np.zeros(outcomes.tied.shape)

    def refine(self, mean: Floats, covariance: Floats, draw_margin: float, step: float, sums: SiteSums) -> None:
        """Move each site a `step` of the way to its best value under this belief, and add it to `sums`."""
        bots, tied, counts = self._outcomes.bots.astype(np.intp), self._outcomes.tied, self._outcomes.counts
        # A performance is centred on a sum of terms: the bot's skill, and perhaps its seat's advantage.
        seats = self._outcomes.seats
        terms = [bots] if seats is None else [bots, seats.astype(np.intp) + self._first_seat]
        pairs = [(one * len(mean))[:, None] + other[None] for one in terms for other in terms]
        strengths, between = reduce(iadd, map(mean.take, terms)), reduce(iadd, map(covariance.take, pairs))
        centre, variance = self._cavities(_gaps(strengths), _gaps(_gaps(between), axis=1))

        deviation = np.sqrt(variance)
        low = (np.where(tied, -draw_margin, draw_margin) - centre) / deviation
        high = np.where(tied, (draw_margin - centre) / deviation, _UNBOUNDED)
        truncated = truncate_normal(low, high)
        precision = (1 / np.clip(truncated.variance, _MIN_VARIANCE, 1) - 1) / variance
        shift = precision * (centre + deviation * truncated.mean) + truncated.mean / deviation
        self._precision += step * (precision - self._precision)
        self._shift += step * (shift - self._shift)

        slope = np.where(tied, truncated.at_low + truncated.at_high, -truncated.at_low)
        curvature = slope * slope - low * truncated.at_low + high * truncated.at_high
        sums.margin_slope += float((counts * slope / deviation).sum())
        sums.margin_curvature += float((counts * curvature / variance).sum())

        gain = self._gain() * counts
        on_pairs = _gaps_transposed(_gaps_transposed(gain * self._precision[None]), axis=1).ravel()
        on_terms = _gaps_transposed((gain * self._shift[None]).sum(axis=1)).ravel()
        for cells in pairs:
            np.add.at(sums.precision.reshape(-1), cells.ravel(), on_pairs)
        for term in terms:
            np.add.at(sums.shift, term.ravel(), on_terms)

    def _cavities(self, skill_gaps: Floats, covariance: Floats) -> tuple[Floats, Floats]:
        """The mean and variance of each gap, given everything but its own site."""
        gain = self._gain()
        mean = (gain * (skill_gaps + _noise_times(self._shift))[:, None]).sum(axis=0)
        from_skills = (gain * np.einsum("ikn,kjn->ijn", covariance, gain)).sum(axis=0)
        variance = from_skills + np.einsum("iin->in", _noise_times(gain))
        # A damped step, or the other orders of a tie, can leave less in the belief than this site would take out.
        precision = np.maximum(1 / variance - self._precision, 1e-3 / _NOISE_VARIANCE)
        return mean + (mean * self._precision - self._shift) / precision, 1 / precision

    def _gain(self) -> Floats:
        """The inverse of (identity + site precisions × the covariance of the gaps' noise), which is tridiagonal."""
        off_diagonal = _NOISE_VARIANCE * self._precision
        pivots = 1 + 2 * off_diagonal
        gaps = len(off_diagonal)
        gain = np.repeat(np.eye(gaps)[:, :, None], off_diagonal.shape[1], axis=2)
        for row in range(1, gaps):
            ratio = off_diagonal[row] / pivots[row - 1]
            pivots[row] -= ratio * off_diagonal[row - 1]
            gain[row] += ratio * gain[row - 1]
        gain[-1] /= pivots[-1]
        for row in reversed(range(gaps - 1)):
            gain[row] = (gain[row] + off_diagonal[row] * gain[row + 1]) / pivots[row]
        return gain


def _gaps(values: Floats, axis: int = 0) -> Floats:
    """Each place minus the next."""
    values = values.swapaxes(0, axis)
    return (values[:-1] - values[1:]).swapaxes(0, axis)


def _gaps_transposed(values: Floats, axis: int = 0) -> Floats:
    """The transpose of `_gaps`: each gap's value is added to its first place and taken from its second."""
    values = values.swapaxes(0, axis)
    places = np.zeros((len(values) + 1, *values.shape[1:]))
    places[:-1] = values
    places[1:] -= values
    return places.swapaxes(0, axis)


def _noise_times(values: Floats) -> Floats:
    """Multiply by the covariance of the gaps' noise. Neighbouring gaps share a bot's performance."""
    return _NOISE_VARIANCE * _gaps(_gaps_transposed(values))
