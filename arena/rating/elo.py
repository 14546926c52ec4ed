"""Puts ratings on the Elo scale."""

import math
from collections.abc import Mapping

import numpy as np

from arena.rating.arrays import Floats
from arena.rating.skills import MU, Skills

DEFAULT_LEVEL = 1500
_SHARE = 0.75
"""Elo's curve and TrueSkill's differ a little in shape. They are made to meet at this share of the points."""
_ELO_FOR_SHARE = 400 * math.log10(_SHARE / (1 - _SHARE))


def elo_ratings(skills: Skills, anchor: Mapping[str, float]) -> Floats:
    """Each bot's Elo. The bot in `anchor` gets the Elo given there; without one, a rating of 25 is 1500."""
    # The more games are drawn, the wider the gap that takes the same share.
    gaps = np.linspace(0, 60, 6001)
    scale = _ELO_FOR_SHARE / float(np.interp(_SHARE, skills.expected_share(gaps), gaps))
    for bot, level in anchor.items():
        if bot in skills.bots:
            return np.asarray(level + scale * (skills.mean - skills.mean[skills.bots.index(bot)]))
    return DEFAULT_LEVEL + scale * (skills.mean - MU)
