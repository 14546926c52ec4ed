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
    seats: Integers | None = None
    """The seat of each of `bots`, if seats are told apart."""


def count_outcomes(games: GameArrays, *, by_seat: bool = False) -> Iterator[Outcomes]:
    """The distinct outcomes of the games, in blocks."""
    bots, ranks, counts = _distinct(games, by_seat)
    tied = ranks[:, 1:] == ranks[:, :-1]
    if games.seats > 2 and tied.any():
        bots, tied, counts = _order_ties(bots, ranks, tied, counts)
    for start in range(0, len(counts), _BLOCK_SIZE):
        block = slice(start, start + _BLOCK_SIZE)
        places = bots[block].T.copy()
        yield Outcomes(places >> 8, tied[block].T.copy(), counts[block], places & 255 if by_seat else None)


def _distinct(games: GameArrays, by_seat: bool) -> tuple[Integers, Integers, Floats]:
    """The bots, ranks and count of each outcome. A bot's number is shifted by a byte, which holds any seat."""
    places = games.ranks.astype(np.uint32)
    places <<= 16
    places |= games.bots
    places <<= 8
    if by_seat:
        places |= np.arange(games.seats, dtype=np.uint32)
    places.sort(axis=1)
    ranks = (places >> 24).astype(np.uint8)
    seats = places.astype(np.uint8).T if by_seat else ()
    order = np.lexsort([*seats, *ranks.T, *(places >> 8).astype(np.uint16).T])
    places = places.take(order, axis=0)
    first = np.flatnonzero(differs_from_previous(*places.T))
    counts = np.diff(first, append=len(order)).astype(np.float64)
    return places[first] & 0xFFFFFF, ranks[order[first]], counts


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
