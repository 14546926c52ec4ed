"""`rank_by: points`: a win is one point and a draw a half."""

import numpy as np

from arena.rating.arrays import Floats, Integers
from arena.rating.counts import count_by_seat, outcomes_by_seat
from arena.rating.means import Means
from arena.rating.points import DRAW, WIN
from arena.rating.rankings.interface import Evidence, Ranking, normal_ranking, ranks_by
from arena.rating.schedule import schedule_caveats

_SORTED_BY = "points, then points among the tied bots, Sonneborn-Berger and wins"


def rank(evidence: Evidence) -> Ranking:
    arrays, counts = evidence.arrays, evidence.meetings.counts
    records = count_by_seat(arrays.parts, len(arrays.bots)).sum(axis=1)
    points = records[:, WIN] + records[:, DRAW] / 2
    ranks = ranks_by(points, evidence.meetings.played, *_tie_breaks(counts, points), records[:, WIN].astype(np.float64))

    means = Means(arrays, [outcomes_by_seat(games) / 2 for games in arrays.parts])
    scale = np.maximum(means.games, 1)
    caveats = schedule_caveats(evidence.meetings.games, evidence.skills, arrays, "Points")
    return normal_ranking(_SORTED_BY, "points", ranks, points, means.covariance() * np.outer(scale, scale), caveats)


def _tie_breaks(counts: Integers, points: Floats) -> tuple[Floats, Floats]:
    """The points that each bot took from those with as many as its own, and its Sonneborn-Berger score."""
    taken = counts[:, :, WIN] + counts[:, :, DRAW] / 2
    return (taken * np.equal.outer(points, points)).sum(axis=1), taken @ points
