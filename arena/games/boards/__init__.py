"""Drawings of well-known boards. They know no rules, so any game that is played on one can use it."""
