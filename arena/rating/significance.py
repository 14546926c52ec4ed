"""Tests for patterns that ratings do not show: cycles, and a seat's advantage."""

import math
from collections.abc import Sequence
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from statistics import NormalDist

import numpy as np

from arena.rating.arrays import Integers
from arena.rating.counts import games_between
from arena.rating.points import LOSS, WIN

# The significance level of each test: the chance that it reports a pattern which is not there.
_CYCLE_LEVEL = 0.05
_SEAT_LEVEL = 0.01


def find_cycles(head_to_head: Integers, order: Sequence[int], limit: int) -> list[list[int]]:
    """Up to `limit` cycles with no bot in common, in which each bot beats the next and the last beats the first.

    Every link passes a sign test at a level divided among all the links there could be (Bonferroni), so the chance
    that any link at all is false stays under 5%, however large the field. Bots early in `order` are tried first.
    """
    wins, losses = head_to_head[:, :, WIN], head_to_head[:, :, LOSS]
    level = _CYCLE_LEVEL / max(1, int(np.count_nonzero(wins + losses)))
    beats: dict[int, set[int]] = {bot: set() for bot in order}
    for bot, other in np.argwhere(wins - losses > np.sqrt(wins + losses)).tolist():
        if _sign_test(int(wins[bot, other]), int(losses[bot, other])) <= level:
            beats[bot].add(other)
    cycles: list[list[int]] = []
    while len(cycles) < limit and _has_cycle(beats):
        cycle = next(filter(None, (_shortest_cycle(beats, bot) for bot in beats)))
        cycles.append(cycle)
        beats = {bot: beaten.difference(cycle) for bot, beaten in beats.items() if bot not in cycle}
    return cycles


def first_seat_share(from_first_seat: Integers, seats: int) -> float | None:
    """The share of the points that the first seat takes from another, or None if it may well be half.

    Each pair of bots is compared with itself, seated the other way round (the Mantel-Haenszel test), so a strong
    bot that often sits first is not mistaken for a strong seat.
    """
    games = games_between(from_first_seat)
    bot, other = np.nonzero(np.triu((games > 0) & (games.T > 0), 1))
    one, two = from_first_seat[bot, other].astype(np.float64), from_first_seat[other, bot].astype(np.float64)
    games_one, games_two = one.sum(axis=1), two.sum(axis=1)
    lead_one, lead_two = one[:, WIN] - one[:, LOSS], two[:, WIN] - two[:, LOSS]
    both = games_one + games_two
    weight = games_one * games_two / both
    lead = float((weight * (lead_one / games_one + lead_two / games_two)).sum())
    decisive = (one + two)[:, [WIN, LOSS]].sum(axis=1)
    variance = float((weight * (decisive - (lead_one - lead_two) ** 2 / both) / (both - 1)).sum())
    # The first seat's results against the others in one game are correlated; at worst they are all the same.
    if abs(lead) <= NormalDist().inv_cdf(1 - _SEAT_LEVEL / 2) * math.sqrt(variance * (seats - 1)) + 1e-9:
        return None
    return 0.5 + lead / (4 * float(weight.sum()))


@lru_cache(maxsize=4096)
def _sign_test(wins: int, losses: int) -> float:
    """The chance of so few losses or fewer between equal bots."""
    # SciPy's `bdtr` does this, but importing it would add a third of a second to every report.
    games = wins + losses
    term = math.exp(math.lgamma(games + 1) - math.lgamma(wins + 1) - math.lgamma(losses + 1) - games * math.log(2))
    total = 0.0
    while term > total * 1e-9:
        total += term
        term *= losses / (games - losses + 1)
        losses -= 1
    return total


def _has_cycle(beats: dict[int, set[int]]) -> bool:
    try:
        TopologicalSorter(beats).prepare()
    except CycleError:
        return True
    return False


def _shortest_cycle(beats: dict[int, set[int]], start: int) -> list[int] | None:
    paths = [[start]]
    seen = {start}
    for path in paths:
        if start in beats[path[-1]]:
            return path
        unseen = beats[path[-1]] - seen
        seen |= unseen
        paths.extend([*path, bot] for bot in sorted(unseen))
    return None
