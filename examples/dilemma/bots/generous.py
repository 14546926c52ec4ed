"""Tit for tat, but it forgives one defection in three. That ends the feuds which a slip starts."""

import random

from arena.bot import run


def choose(view):
    wronged = ["defect"] in view.every("played", 1 - view.seat)
    return "defect" if wronged and random.random() > 1 / 3 else "cooperate"


run(choose)
