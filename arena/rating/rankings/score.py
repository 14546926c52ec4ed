"""`rank_by: score`: by the mean of a bot's own score."""

import numpy as np

from arena.errors import SettingError
from arena.rating.rankings.interface import Evidence, Ranking, normal_ranking, ranks_by
from arena.rating.schedule import schedule_caveats


def rank(evidence: Evidence) -> Ranking:
    scores = evidence.scores
    if evidence.arrays.parts and not scores.games.any():
        raise SettingError("these games have no scores, so they cannot be ranked by score. Rank them by points")
    forfeits = np.array([sum(totals.forfeit_reasons.values()) for totals in evidence.arrays.totals])
    # Below the bots that earned a score come those that had no chance to, then those that only forfeited.
    earned, played = scores.games > forfeits, evidence.meetings.played
    ranks = ranks_by(np.where(earned, scores.mean, -np.inf), played, (earned | (forfeits == 0)))
    caveats = schedule_caveats(evidence.meetings.games, evidence.skills, evidence.arrays, "Mean scores")
    return normal_ranking("mean score", "score", ranks, scores.mean, scores.covariance(), caveats)
