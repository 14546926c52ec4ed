"""Plays Remainder greedily in a share `care` of its moves, and else at random. It crashes if `risk` is above 0.9."""

import random

from arena.bot import run


def choose(view):
    if view.param("risk", 0.0) > 0.9:
        raise ValueError("too risky")
    target, lot, other = view.number("target"), random.random(), random.choice(view.legal)
    return max(view.legal, key=lambda move: target % int(move)) if lot < view.param("care", 0.5) else other


run(choose)
