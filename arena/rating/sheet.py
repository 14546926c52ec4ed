"""A tally as arrays in one fixed order, whatever order it was filled in, with its repeats marked."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from arena.rating.tally import NO_LINE, Columns, Tally, Totals

Integers: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Sheet:
    """The games of one number of seats: a row for each game and, in the first three arrays, a column for each seat."""

    bots: Integers
    ranks: Integers
    forfeited: Flags
    rounds: Integers
    repeat: Flags

    @property
    def seats(self) -> int:
        return int(self.bots.shape[1])

    @property
    def rated(self) -> Flags:
        """A game in which every seat forfeited at once says nothing of who is better."""
        return np.asarray(~(self.forfeited.all(axis=1) & (self.ranks == self.ranks[:, :1]).all(axis=1)))

    def evidence(self) -> "Sheet":
        """The games that tell something new."""
        keep = self.rated & ~self.repeat
        if keep.all():
            return self
        return Sheet(self.bots[keep], self.ranks[keep], self.forfeited[keep], self.rounds[keep], self.repeat[keep])


@dataclass(frozen=True, slots=True)
class Field:
    """Every bot, sorted by name, and every game. A bot's number in the sheets is its place in `bots`."""

    bots: tuple[str, ...]
    totals: tuple[Totals, ...]
    sheets: tuple[Sheet, ...]


def read_field(tally: Tally, bots: Iterable[str] = ()) -> Field:
    """Copy a tally as it is now. `bots` are entered even if they have no game."""
    with tally.lock:
        names = tuple(sorted({*tally.totals, *bots}))
        numbers = {name: number for number, name in enumerate(names)}
        renumber = np.array([numbers[name] for name in tally.totals], dtype=np.uint16)
        known = (tally.totals.get(name, Totals(0)) for name in names)
        totals = tuple(replace(each, forfeit_reasons=dict(sorted(each.forfeit_reasons.items()))) for each in known)
        sheets = tuple(_sheet(tally.columns[seats], seats, renumber) for seats in sorted(tally.columns))
    return Field(names, totals, sheets)


def first_of_runs(*columns: Integers) -> Flags:
    """Mark each row that differs from the row before it."""
    first = np.zeros(len(columns[0]), dtype=np.bool_)
    first[:1] = True
    for column in columns:
        first[1:] |= column[1:] != column[:-1]
    return first


def _sheet(columns: Columns, seats: int, renumber: Integers) -> Sheet:
    bots = renumber[np.asarray(columns.bots)].reshape(-1, seats)
    ranks = np.asarray(columns.ranks).reshape(-1, seats)
    forfeited = np.frombuffer(columns.forfeited, dtype=np.bool_).reshape(-1, seats)
    rounds, starts, lines = np.asarray(columns.rounds), np.asarray(columns.starts), np.asarray(columns.lines)
    order = np.lexsort([*forfeited.T, *ranks.T, rounds, starts, *bots.T])
    bots, ranks = bots[order], ranks[order]
    return Sheet(bots, ranks, forfeited[order], rounds[order], _repeats(bots, ranks, starts[order], lines[order]))


def _repeats(bots: Integers, ranks: Integers, starts: Integers, lines: Integers) -> Flags:
    """All but the first game of each seating and start whose games are all the same, move for move.

    One game that differs shows that these bots play by chance, and then their equal games are evidence too.
    """
    first = first_of_runs(*bots.T, starts)
    seating = np.cumsum(first, dtype=np.int32)
    differs = (first_of_runs(*ranks.T, lines) & ~first) | (lines == NO_LINE)
    varies = np.zeros(len(first) + 1, dtype=np.bool_)
    varies[seating[differs]] = True
    return ~first & ~varies[seating]
