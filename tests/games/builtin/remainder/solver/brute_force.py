"""Remainder's answers straight from its rules, with no pruning and no short cut, to check the solver against."""

from functools import cache


def children(target, divisors):
    if not target:
        return {}
    return {d: (target - target % d, tuple(other for other in divisors if other != d)) for d in divisors}


@cache
def move_values(target, divisors):
    return {d: target % d - value(*child) for d, child in children(target, divisors).items()}


def value(target, divisors):
    return max(move_values(target, divisors).values(), default=0)


def best_moves(target, divisors):
    return [d for d, move_value in move_values(target, divisors).items() if move_value == value(target, divisors)]


@cache
def endings(target, divisors):
    """Each length that a game can have, with whether it then ends at 0."""
    later = [endings(*child) for child in children(target, divisors).values()]
    return {(turns + 1, zero) for ends in later for turns, zero in ends} or {(0, target == 0)}


def must_pass(target, divisors):
    return len(divisors) > 1 and best_moves(target, divisors) == [1]


@cache
def can_lead_to_a_pass(target, divisors):
    return must_pass(target, divisors) or any(can_lead_to_a_pass(*c) for c in children(target, divisors).values())
