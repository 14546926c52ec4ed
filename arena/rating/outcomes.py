"""Turns games into counts of distinct outcomes, which is all that the batch fit needs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, groupby, permutations, product

import numpy as np

from arena.rating.arrays import Booleans, Floats, GameArrays, Integers, differs_from_previous

_BLOCK_SIZE = 4096
"""How many outcomes are worked on together: few enough for the arrays to stay in the cache."""
_MAX_TIE_ORDERS = 10_000


@dataclass(frozen=True, slots=True)
class Outcomes:
    """A block of outcomes, one a column: its bots from first to last, whether each tied with the next, its count."""

    bots: Integers
    tied: Booleans
    counts: Floats


def count_outcomes(games: GameArrays) -> Iterator[Outcomes]:
    """The distinct outcomes of the games, in blocks."""
    bots, ranks, counts = _distinct(games)
    tied = ranks[:, 1:] == ranks[:, :-1]
    if games.seats > 2 and tied.any():
        bots, tied, counts = _order_ties(bots, ranks, tied, counts)
    for start in range(0, len(counts), _BLOCK_SIZE):
        block = slice(start, start + _BLOCK_SIZE)
        yield Outcomes(bots[block].T.copy(), tied[block].T.copy(), counts[block])


def _distinct(games: GameArrays) -> tuple[Integers, Integers, Floats]:
    places = games.ranks.astype(np.uint32)
    places <<= 16
    places |= games.bots
    places.sort(axis=1)
    bots, ranks = places.astype(np.uint16), (places >> 16).astype(np.uint8)
    del places
    order = np.lexsort([*ranks.T, *bots.T])
    bots, ranks = bots[order], ranks[order]
    first = np.flatnonzero(differs_from_previous(*bots.T, *ranks.T))
    return bots[first], ranks[first], np.diff(first, append=len(order)).astype(np.float64)


def _order_ties(bots: Integers, ranks: Integers, tied: Booleans, counts: Floats) -> tuple[Integers, Booleans, Floats]:
    """Share the count of each outcome among all the orders of its tied bots.

    TrueSkill chains the bots of a game, so that order matters a little, and no name or seat may gain by it. Where the
    orders are too many, each outcome gets a random one, which evens out over so many games.
    """
    rows: list[int] = []
    orders: list[tuple[int, ...]] = []
    orders_left = _MAX_TIE_ORDERS
    for row in range(len(counts)):
        ties = [list(places) for _, places in groupby(range(ranks.shape[1]), key=ranks[row].tolist().__getitem__)]
        ways = math.prod(math.factorial(len(tie)) for tie in ties)
        orders_left -= ways - 1
        if orders_left < 0:
            return _order_ties_at_random(bots, ranks), tied, counts
        rows += [row] * ways
        orders += [tuple(chain(*order)) for order in product(*map(permutations, ties))]
    shares = counts / np.bincount(rows)
    return np.take_along_axis(bots[rows], np.array(orders), axis=1), tied[rows], shares[rows]


def _order_ties_at_random(bots: Integers, ranks: Integers) -> Integers:
    rng = np.random.default_rng(0)
    for start in range(0, len(bots), _BLOCK_SIZE):
        block = slice(start, start + _BLOCK_SIZE)
        keys = ranks[block] + rng.random(ranks[block].shape)
        bots[block] = np.take_along_axis(bots[block], keys.argsort(axis=1), axis=1)
    return bots
