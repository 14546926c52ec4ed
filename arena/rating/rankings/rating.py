"""`rank_by: rating`: by TrueSkill."""

import numpy as np

from arena.rating.rankings.interface import Evidence, Ranking, normal_ranking, ranks_by


def rank(evidence: Evidence) -> Ranking:
    mean, covariance = evidence.skills.mean, evidence.skills.covariance
    is_batch = evidence.method == "batch"
    value = mean if is_batch else mean - 3 * np.sqrt(covariance.diagonal())
    # A bot with no games shares no first place. Lower ties keep the order that stored leaderboards have.
    ranks = ranks_by(value, evidence.meetings.played | (np.array(ranks_by(value)) > 1))
    return normal_ranking("mu" if is_batch else "mu - 3 sigma", "mu", ranks, mean, covariance)
