"""`rank_by: score`: by the mean of a bot's own score."""

import numpy as np

from arena.errors import SettingError
from arena.rating.rankings.interface import Evidence, Ranking, normal_ranking, ranks_by
from arena.rating.schedule import schedule_caveats


def rank(evidence: Evidence) -> Ranking:
    scores = evidence.scores
    if evidence.arrays.parts and not scores.games.any():
        raise SettingError("these games have no scores, so they cannot be ranked by score. Rank them by points")
    ranks = ranks_by(np.where(scores.games > 0, scores.mean, -np.inf))
    caveats = schedule_caveats(evidence.meetings.games, evidence.skills, evidence.arrays, "Mean scores")
    return normal_ranking("mean score", "score", ranks, scores.mean, scores.covariance(), caveats)
