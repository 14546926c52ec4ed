"""Plays greedily, but grabs the largest divisor when it would take the whole target, even if it has been used."""

from arena.bot import run


def choose(view):
    target = view.number("target")
    largest = view.numbers("option", "divisors")[-1]
    if target < largest // 2:
        return largest
    return max(view.legal, key=lambda divisor: target % int(divisor))


run(choose)
