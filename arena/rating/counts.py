"""Counts wins, draws and losses: by seat, and between every two bots."""

from collections.abc import Iterable, Sequence
from itertools import permutations

import numpy as np

from arena.rating.sheet import Integers, Sheet

WIN, DRAW, LOSS = range(3)


def count_by_seat(sheets: Sequence[Sheet], size: int) -> Integers:
    """`[bot, seat, WIN | DRAW | LOSS]` for a field of `size` bots."""
    counts = np.zeros((size, max((sheet.seats for sheet in sheets), default=0), 3), dtype=np.int64)
    for sheet in sheets:
        first = (sheet.ranks == sheet.ranks.min(axis=1, keepdims=True)) & ~sheet.forfeited
        for_first = np.where(first.sum(axis=1) == 1, WIN, DRAW)
        for seat in range(sheet.seats):
            cells = sheet.bots[:, seat].astype(np.intp) * 3 + np.where(first[:, seat], for_first, LOSS)
            counts[:, seat] += np.bincount(cells, minlength=size * 3).reshape(size, 3)
    return counts


def count_meetings(sheets: Iterable[Sheet], size: int, *, first_seat_only: bool = False) -> Integers:
    """`[bot, opponent, WIN | DRAW | LOSS]`, by which finished higher. Two that forfeit together both lose."""
    counts = np.zeros(size * size * 3, dtype=np.int32)
    for sheet in sheets:
        for seat, other in permutations(range(sheet.seats), 2):
            if first_seat_only and seat:
                break
            cells = (sheet.bots[:, seat].astype(np.int32) * size + sheet.bots[:, other]) * 3
            cells += sheet.ranks[:, seat] >= sheet.ranks[:, other]
            cells += sheet.ranks[:, seat] + sheet.forfeited[:, seat] > sheet.ranks[:, other]
            np.add.at(counts, cells, np.int32(1))
    return counts.reshape(size, size, 3)


def find_groups(meetings: Integers) -> list[list[int]]:
    """The sets of bots that games link, directly or through others, largest first. A bot with no game is in none."""
    met = meetings.sum(axis=2) > 0
    left = met.sum(axis=1) > 0
    groups = []
    while left.any():
        group: list[int] = []
        reached = np.flatnonzero(left)[:1]
        while len(reached):
            group += reached.tolist()
            left[reached] = False
            reached = np.flatnonzero(met[reached].any(axis=0) & left)
        groups.append(sorted(group))
    return sorted(groups, key=len, reverse=True)
