"""The standard normal distribution truncated to an interval, for whole arrays and accurate far into the tails.

SciPy has the parts, but importing them takes a third of a second, which is longer than most fits. Also, adaptive
tournaments draw their pairings from the fit, so its last bits must not change.
"""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from arena.rating.arrays import Floats

Z95 = NormalDist().inv_cdf(0.975)
"""Half the width of a 95% interval, in standard deviations."""

# Past this, erfc is about to underflow, and a short series is exact to eleven digits.
_SERIES_FROM = 30.0


class TruncatedNormal(NamedTuple):
    """The mean and variance of a truncated normal distribution, and its density at each end."""

    mean: Floats
    variance: Floats
    at_low: Floats
    at_high: Floats


def truncate_normal(low: Floats, high: Floats) -> TruncatedNormal:
    """The standard normal distribution between `low` and `high`, which must be finite."""
    # Mirrored so that the end nearer to zero comes first, every term is a ratio to the density there.
    mirrored = low + high < 0
    near, far = np.where(mirrored, -high, low), np.where(mirrored, -low, high)
    density_ratio = np.exp((near - far) * (near + far) / 2)
    mass = _mills_ratio(near)
    bounded = density_ratio > 0
    mass[bounded] -= density_ratio[bounded] * _mills_ratio(far[bounded])
    at_near, at_far = 1 / mass, density_ratio / mass
    mean = at_near - at_far
    variance = 1 + near * at_near - far * at_far - mean * mean
    return TruncatedNormal(
        np.where(mirrored, -mean, mean),
        variance,
        np.where(mirrored, at_far, at_near),
        np.where(mirrored, at_near, at_far),
    )


def _mills_ratio(points: Floats) -> Floats:
    """The mass above each point over the density at it."""
    inner = np.clip(points, -_SERIES_FROM, _SERIES_FROM)
    tails = np.fromiter(map(math.erfc, (inner / math.sqrt(2)).ravel().tolist()), np.float64, inner.size)
    ratio: Floats = tails.reshape(inner.shape) * np.exp(inner * inner / 2) * math.sqrt(math.pi / 2)
    outer = points > _SERIES_FROM
    small = points[outer] ** -2
    ratio[outer] = (1 - small * (1 - 3 * small * (1 - 5 * small * (1 - 7 * small)))) / points[outer]
    return ratio
