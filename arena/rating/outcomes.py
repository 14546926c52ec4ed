"""Turns games into counts of distinct outcomes, which is all that the batch fit needs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, groupby, permutations, product

import numpy as np

from arena.rating.sheet import Flags, Floats, Integers, Sheet, first_of_runs

_BLOCK = 4096
"""Outcomes worked on together: few enough for the arrays to stay in the cache."""
_MAX_TIE_ORDERS = 10_000


@dataclass(frozen=True, slots=True)
class Outcomes:
    """A column for each outcome: its bots from first to last, whether each tied with the next, and its count."""

    bots: Integers
    tied: Flags
    counts: Floats


def count_outcomes(sheet: Sheet) -> Iterator[Outcomes]:
    """The outcomes of a sheet's games, in blocks."""
    bots, ranks, counts = _distinct(sheet)
    tied = ranks[:, 1:] == ranks[:, :-1]
    if sheet.seats > 2 and tied.any():
        bots, tied, counts = _order_ties(bots, ranks, tied, counts)
    for start in range(0, len(counts), _BLOCK):
        block = slice(start, start + _BLOCK)
        yield Outcomes(bots[block].T.copy(), tied[block].T.copy(), counts[block])


def _distinct(sheet: Sheet) -> tuple[Integers, Integers, Floats]:
    places = sheet.ranks.astype(np.uint32)
    places <<= 16
    places |= sheet.bots
    places.sort(axis=1)
    bots, ranks = places.astype(np.uint16), (places >> 16).astype(np.uint8)
    del places
    order = np.lexsort([*ranks.T, *bots.T])
    bots, ranks = bots[order], ranks[order]
    first = np.flatnonzero(first_of_runs(*bots.T, *ranks.T))
    return bots[first], ranks[first], np.diff(first, append=len(order)).astype(np.float64)


def _order_ties(bots: Integers, ranks: Integers, tied: Flags, counts: Floats) -> tuple[Integers, Flags, Floats]:
    """TrueSkill chains the bots of a game, so it matters a little in what order tied ones stand.

    No name or seat may gain by that. Each count is shared among all the orders; or, where those are too many, each
    outcome gets one by lot, which evens out over so many games.
    """
    rows: list[int] = []
    orders: list[tuple[int, ...]] = []
    spare = _MAX_TIE_ORDERS
    for row in range(len(counts)):
        ties = [list(places) for _, places in groupby(range(ranks.shape[1]), key=ranks[row].tolist().__getitem__)]
        ways = math.prod(math.factorial(len(tie)) for tie in ties)
        spare -= ways - 1
        if spare < 0:
            return _order_by_lot(bots, ranks), tied, counts
        rows += [row] * ways
        orders += [tuple(chain(*order)) for order in product(*map(permutations, ties))]
    shares = counts / np.bincount(rows)
    return np.take_along_axis(bots[rows], np.array(orders), axis=1), tied[rows], shares[rows]


def _order_by_lot(bots: Integers, ranks: Integers) -> Integers:
    chance = np.random.default_rng(0)
    for start in range(0, len(bots), _BLOCK):
        block = slice(start, start + _BLOCK)
        lots = ranks[block] + chance.random(ranks[block].shape)
        bots[block] = np.take_along_axis(bots[block], lots.argsort(axis=1), axis=1)
    return bots
