"""Plays Remainder by a weighted sum of what a move scores and what it leaves. `benchmarks.tune` tunes the weights."""

import random

from arena.bot import run


def choose(view):
    target, divisors = view.number("target"), [int(move) for move in view.legal]
    caution, width = view.param("caution", 0.0), view.param("width", 2)
    random.shuffle(divisors)

    def worth(divisor):
        left = target - target % divisor
        return target % divisor - caution * max((left % other for other in divisors if other != divisor), default=0)

    return max(sorted(divisors, key=lambda divisor: -(target % divisor))[:width], key=worth)


run(choose)
