"""Tests for patterns that ratings do not show: circles, and a seat's advantage."""

import math
from collections.abc import Sequence
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from statistics import NormalDist

import numpy as np

from arena.rating.counts import LOSS, WIN
from arena.rating.sheet import Integers

_FALSE_CIRCLES = 0.05
_FALSE_SEAT_ADVANTAGES = 0.01


def find_circles(meetings: Integers, order: Sequence[int], most: int) -> list[list[int]]:
    """Up to `most` circles with no bot in common, in which each bot beats the next and the last beats the first.

    Every link passes a sign test at a level divided among all the links there could be (Bonferroni), so the chance
    that any link at all is false stays under 5%, however large the field. Bots early in `order` are tried first.
    """
    wins, losses = meetings[:, :, WIN], meetings[:, :, LOSS]
    level = _FALSE_CIRCLES / max(1, int(np.count_nonzero(wins + losses)))
    beats: dict[int, set[int]] = {bot: set() for bot in order}
    for bot, other in np.argwhere(wins - losses > np.sqrt(wins + losses)).tolist():
        if _sign_test(int(wins[bot, other]), int(losses[bot, other])) <= level:
            beats[bot].add(other)
    circles: list[list[int]] = []
    while len(circles) < most and _has_circle(beats):
        circle = next(filter(None, (_shortest_circle(beats, bot) for bot in beats)))
        circles.append(circle)
        beats = {bot: beaten.difference(circle) for bot, beaten in beats.items() if bot not in circle}
    return circles


def first_seat_share(from_first_seat: Integers, seats: int) -> float | None:
    """The share of the points that the first seat takes from another, or None if it may well be half.

    Each pair of bots is compared with itself, seated the other way round (the Mantel-Haenszel test), so a strong
    bot that often sits first is not mistaken for a strong seat.
    """
    games = from_first_seat.sum(axis=2)
    bot, other = np.nonzero(np.triu((games > 0) & (games.T > 0), 1))
    one, two = from_first_seat[bot, other].astype(np.float64), from_first_seat[other, bot].astype(np.float64)
    games_one, games_two = one.sum(axis=1), two.sum(axis=1)
    lead_one, lead_two = one[:, WIN] - one[:, LOSS], two[:, WIN] - two[:, LOSS]
    both = games_one + games_two
    weight = games_one * games_two / both
    lead = float((weight * (lead_one / games_one + lead_two / games_two)).sum())
    decisive = (one + two)[:, [WIN, LOSS]].sum(axis=1)
    variance = float((weight * (decisive - (lead_one - lead_two) ** 2 / both) / (both - 1)).sum())
    # The meetings within one game go together; at worst they are all one.
    if abs(lead) <= NormalDist().inv_cdf(1 - _FALSE_SEAT_ADVANTAGES / 2) * math.sqrt(variance * (seats - 1)) + 1e-9:
        return None
    return 0.5 + lead / (4 * float(weight.sum()))


@lru_cache(maxsize=4096)
def _sign_test(wins: int, losses: int) -> float:
    """The chance of so few losses or fewer between equal bots."""
    games = wins + losses
    term = math.exp(math.lgamma(games + 1) - math.lgamma(wins + 1) - math.lgamma(losses + 1) - games * math.log(2))
    total = 0.0
    while term > total * 1e-9:
        total += term
        term *= losses / (games - losses + 1)
        losses -= 1
    return total


def _has_circle(beats: dict[int, set[int]]) -> bool:
    try:
        TopologicalSorter(beats).prepare()
    except CycleError:
        return True
    return False


def _shortest_circle(beats: dict[int, set[int]], start: int) -> list[int] | None:
    paths = [[start]]
    seen = {start}
    for path in paths:
        if start in beats[path[-1]]:
            return path
        fresh = beats[path[-1]] - seen
        seen |= fresh
        paths.extend([*path, bot] for bot in sorted(fresh))
    return None
