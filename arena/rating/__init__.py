"""Turns results into standings: TrueSkill, rankings, findings and the sequential test."""
