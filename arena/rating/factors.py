"""The step of expectation propagation for a block of outcomes.

An outcome says of each *gap*, the performance of one bot less that of the next, that it is above the draw margin
or, in a tie, within it. Each such fact is replaced by a normal *site* on the gap, chosen so that the gap's mean and
variance come out right. All games with one outcome share their sites. The last axis of every array is the outcome.
"""

from dataclasses import dataclass

import numpy as np

from arena.rating.normal import cut_normal
from arena.rating.outcomes import Outcomes
from arena.rating.sheet import Floats
from arena.rating.skills import BETA

_NOISE = BETA**2
_UNBOUNDED = 1e6
# A gap that is known a thousand times better than before is as good as exact, and more would cost digits.
_LEAST_VARIANCE = 1e-6


@dataclass(slots=True)
class Evidence:
    """What the sites say, summed: a normal factor on the skills, and the pull on the draw margin."""

    precision: Floats
    shift: Floats
    margin_slope: float = 0.0
    margin_curvature: float = 0.0


class Factors:
    """The sites of a block of outcomes, each as a precision and a shift (precision times mean)."""

    def __init__(self, outcomes: Outcomes) -> None:
        self._outcomes = outcomes
        self._precision = np.zeros(outcomes.tied.shape)
        self._shift = np.zeros(outcomes.tied.shape)

    def refine(self, mean: Floats, covariance: Floats, margin: float, step: float, evidence: Evidence) -> None:
        """Move each site a `step` of the way to its best value under this belief, and add it to `evidence`."""
        bots, tied, counts = self._outcomes.bots.astype(np.intp), self._outcomes.tied, self._outcomes.counts
        pairs = bots[:, None] * len(mean) + bots[None]
        centre, variance = self._cavities(_gaps(mean[bots]), _gaps(_gaps(covariance.take(pairs)), axis=1))

        spread = np.sqrt(variance)
        low = (np.where(tied, -margin, margin) - centre) / spread
        high = np.where(tied, (margin - centre) / spread, _UNBOUNDED)
        cut = cut_normal(low, high)
        precision = (1 / np.clip(cut.variance, _LEAST_VARIANCE, 1) - 1) / variance
        shift = precision * (centre + spread * cut.mean) + cut.mean / spread
        self._precision += step * (precision - self._precision)
        self._shift += step * (shift - self._shift)

        slope = np.where(tied, cut.at_low + cut.at_high, -cut.at_low)
        curvature = slope * slope - low * cut.at_low + high * cut.at_high
        evidence.margin_slope += float((counts * slope / spread).sum())
        evidence.margin_curvature += float((counts * curvature / variance).sum())

        gain = self._gain() * counts
        on_pairs = _ungap(_ungap(gain * self._precision[None]), axis=1)
        np.add.at(evidence.precision.reshape(-1), pairs.ravel(), on_pairs.ravel())
        np.add.at(evidence.shift, bots.ravel(), _ungap((gain * self._shift[None]).sum(axis=1)).ravel())

    def _cavities(self, skill_gaps: Floats, covariance: Floats) -> tuple[Floats, Floats]:
        """The mean and variance of each gap, given everything but its own site."""
        gain = self._gain()
        mean = (gain * (skill_gaps + _noise_times(self._shift))[:, None]).sum(axis=0)
        from_skills = (gain * np.einsum("ikn,kjn->ijn", covariance, gain)).sum(axis=0)
        variance = from_skills + np.einsum("iin->in", _noise_times(gain))
        # A damped step, or the other orders of a tie, can leave less in the belief than this site would take out.
        precision = np.maximum(1 / variance - self._precision, 1e-3 / _NOISE)
        return mean + (mean * self._precision - self._shift) / precision, 1 / precision

    def _gain(self) -> Floats:
        """The inverse of (identity + site precisions × the covariance of the gaps' noise), which is tridiagonal."""
        beside = _NOISE * self._precision
        pivots = 1 + 2 * beside
        gaps = len(beside)
        gain = np.repeat(np.eye(gaps)[:, :, None], beside.shape[1], axis=2)
        for row in range(1, gaps):
            ratio = beside[row] / pivots[row - 1]
            pivots[row] -= ratio * beside[row - 1]
            gain[row] += ratio * gain[row - 1]
        gain[-1] /= pivots[-1]
        for row in reversed(range(gaps - 1)):
            gain[row] = (gain[row] + beside[row] * gain[row + 1]) / pivots[row]
        return gain


def _gaps(values: Floats, axis: int = 0) -> Floats:
    """Each place less the next."""
    values = values.swapaxes(0, axis)
    return (values[:-1] - values[1:]).swapaxes(0, axis)


def _ungap(values: Floats, axis: int = 0) -> Floats:
    """The transpose of `_gaps`: what pulls on a gap pulls its first place up and its second down."""
    values = values.swapaxes(0, axis)
    places = np.zeros((len(values) + 1, *values.shape[1:]))
    places[:-1] = values
    places[1:] -= values
    return places.swapaxes(0, axis)


def _noise_times(values: Floats) -> Floats:
    """Multiply by the covariance of the gaps' noise. Neighbouring gaps share a bot's performance."""
    return _NOISE * _gaps(_ungap(values))
