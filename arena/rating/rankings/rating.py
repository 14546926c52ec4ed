"""`rank_by: rating`: by TrueSkill."""

import numpy as np

from arena.rating.rankings.interface import Evidence, Ranking, normal_ranking, ranks_by


def rank(evidence: Evidence) -> Ranking:
    mean, covariance = evidence.skills.mean, evidence.skills.covariance
    played = evidence.meetings.played
    if evidence.method == "batch":
        return normal_ranking("mu", "mu", ranks_by(mean, played), mean, covariance)
    return normal_ranking(
        "mu - 3 sigma", "mu", ranks_by(mean - 3 * np.sqrt(covariance.diagonal()), played), mean, covariance
    )
