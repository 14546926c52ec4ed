"""Cooperates first, and then does what the other player last did."""

from arena.bot import run


def choose(view):
    return "defect" if ["defect"] in view.every("played", 1 - view.seat) else "cooperate"


run(choose)
