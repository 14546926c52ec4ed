"""Plays jobs on this machine, in forked workers."""

from arena.tournament.local.pool import LocalRunner

__all__ = ["LocalRunner"]
