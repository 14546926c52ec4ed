"""From results to standings: TrueSkill, intervals, findings and the sequential test."""
