"""Copies a tally into NumPy arrays, in one fixed order whatever order it was filled in, and marks the repeats."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from arena.rating.tally import NO_MOVES_HASH, Columns, Tally, Totals

Integers: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.float64]
Booleans: TypeAlias = NDArray[np.bool_]

_CELLS_IN_BLOCK = 2**15


@dataclass(frozen=True, slots=True)
class GameArrays:
    """The games of one number of seats: a row for each game. The first four arrays have a column for each seat."""

    bots: Integers
    ranks: Integers
    scores: Floats
    """NaN in a game with no scores."""
    forfeited: Booleans
    rounds: Integers
    repeat: Booleans
    seated: bool
    """Whether the columns are known to be the seats."""

    @property
    def seats(self) -> int:
        return int(self.bots.shape[1])

    @property
    def rated(self) -> Booleans:
        """Which games are rated: all but those in which every seat forfeited at once."""
        if not self.forfeited.any():
            return np.ones(len(self.bots), dtype=np.bool_)
        return np.asarray(~(self.forfeited.all(axis=1) & (self.ranks == self.ranks[:, :1]).all(axis=1)))

    def informative(self) -> "GameArrays":
        """The games that are rated and are not repeats."""
        keep = self.rated & ~self.repeat
        return self if keep.all() else self.only(keep)

    def only(self, keep: Booleans) -> "GameArrays":
        by_seat = self.bots[keep], self.ranks[keep], self.scores[keep], self.forfeited[keep]
        return GameArrays(*by_seat, self.rounds[keep], self.repeat[keep], self.seated)


@dataclass(frozen=True, slots=True)
class TallyArrays:
    """A copy of a tally: every bot, sorted by name, and every game. A bot's number is its index in `bots`."""

    bots: tuple[str, ...]
    totals: tuple[Totals, ...]
    parts: tuple[GameArrays, ...]
    """The games, in one part for each number of seats. Those whose seats are unknown have parts of their own."""


def copy_to_arrays(tally: Tally, bots: Iterable[str] = ()) -> TallyArrays:
    """Copy a tally as it is now. `bots` are included even if they have no game."""
    with tally.lock:
        names = tuple(sorted({*tally.totals, *bots}))
        numbers = {name: number for number, name in enumerate(names)}
        renumber = np.array([numbers[name] for name in tally.totals], dtype=np.uint16)
        known = (tally.totals.get(name, Totals(0)) for name in names)
        totals = tuple(replace(each, forfeit_reasons=dict(sorted(each.forfeit_reasons.items()))) for each in known)
        parts = tuple(_game_arrays(tally.columns[kind], *kind, renumber) for kind in sorted(tally.columns))
    return TallyArrays(names, totals, parts)


def row_blocks(size: int) -> Iterator[slice]:
    """Divide the rows of a square matrix, to work on a few at a time. One whole matrix of 2,000 bots takes 32 MB."""
    rows = _CELLS_IN_BLOCK // max(size, 1) or 1
    return (slice(start, start + rows) for start in range(0, size, rows))


def differs_from_previous(*columns: Integers) -> Booleans:
    """Mark each row that differs from the row before it."""
    first = np.zeros(len(columns[0]), dtype=np.bool_)
    first[:1] = True
    for column in columns:
        first[1:] |= column[1:] != column[:-1]
    return first


def _game_arrays(columns: Columns, seats: int, seated: bool, renumber: Integers) -> GameArrays:
    bots = renumber[np.asarray(columns.bots)].reshape(-1, seats)
    ranks = np.asarray(columns.ranks).reshape(-1, seats)
    forfeited = np.frombuffer(columns.forfeited, dtype=np.bool_).reshape(-1, seats)
    rounds, starts = np.asarray(columns.rounds), np.asarray(columns.starts)
    order = np.lexsort([*forfeited.T, *ranks.T, rounds, starts, *bots.T])
    bots, ranks = bots[order], ranks[order]
    repeat = _mark_repeats(bots, ranks, starts[order], np.asarray(columns.moves_hashes)[order])
    scores = np.asarray(columns.scores).reshape(-1, seats).take(order, axis=0)
    return GameArrays(bots, ranks, scores, forfeited[order], rounds[order], repeat, seated)


def _mark_repeats(bots: Integers, ranks: Integers, starts: Integers, moves_hashes: Integers) -> Booleans:
    """Mark all but the first game of each seating and start whose games are all the same, move for move.

    One game that differs shows that these bots play by chance, and then their equal games count too.
    """
    first = differs_from_previous(*bots.T, starts)
    seating = np.cumsum(first, dtype=np.int32)
    differs = (differs_from_previous(*ranks.T, moves_hashes) & ~first) | (moves_hashes == NO_MOVES_HASH)
    varies = np.zeros(len(first) + 1, dtype=np.bool_)
    varies[seating[differs]] = True
    return ~first & ~varies[seating]
