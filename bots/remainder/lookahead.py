"""Plays Remainder by looking three moves ahead. `arena.bot` speaks the protocol for it."""

import random

from arena.bot import run

WIDTH = 12  # Only this many of the best-scoring divisors are tried, so that a large game takes no longer.


def gain(target, divisors, divisor, depth):
    """What `divisor` scores, less the most that the opponent can then gain in `depth` more moves."""
    score = target % divisor
    left = target - score
    if depth == 0 or left == 0:
        return score
    others = [other for other in divisors if other != divisor]
    return score - max((gain(left, others, reply, depth - 1) for reply in promising(left, others)), default=0)


def promising(target, divisors):
    return sorted(divisors, key=lambda divisor: -(target % divisor))[:WIDTH]


def choose(view):
    target = view.number("target")
    divisors = [int(move) for move in view.legal]
    random.shuffle(divisors)  # to break ties
    return max(promising(target, divisors), key=lambda divisor: gain(target, divisors, divisor, 2))


run(choose)
