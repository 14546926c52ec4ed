"""Counts wins, draws and losses: by seat, and between every two bots."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from arena.rating.arrays import GameArrays, Integers
from arena.rating.points import DRAW, LOSS, WIN, half_points
from arena.rating.standing import WinDrawLoss

_BLOCK_SIZE = 16_384
"""How many games are counted together: few enough for the temporary arrays to stay small."""


def outcomes_by_seat(games: GameArrays) -> Integers:
    """LOSS, DRAW or WIN for each seat of each game. A win is first place alone, and a draw is first place shared."""
    ranks = games.ranks.T.copy()
    first = (ranks == ranks.min(axis=0)) & ~games.forfeited.T
    return np.where(first, np.where(first.sum(axis=0) == 1, WIN, DRAW), LOSS).T


def count_by_seat(parts: Sequence[GameArrays], bot_count: int) -> Integers:
    """Count games as `[bot, seat, LOSS | DRAW | WIN]`."""
    counts = np.zeros((bot_count, max((games.seats for games in parts), default=0), 3), dtype=np.int64)
    for games in parts:
        outcomes = outcomes_by_seat(games)
        for seat in range(games.seats):
            cells = games.bots[:, seat].astype(np.intp) * 3 + outcomes[:, seat]
            counts[:, seat] += np.bincount(cells, minlength=bot_count * 3).reshape(bot_count, 3)
    return counts


def count_in_rounds(parts: Sequence[GameArrays], bot_count: int, rounds: Sequence[int]) -> list[WinDrawLoss]:
    """Each bot's record in these rounds."""
    counts = count_by_seat([games.only(np.isin(games.rounds, rounds)) for games in parts], bot_count).sum(axis=1)
    return list(map(WinDrawLoss._make, counts[:, [WIN, DRAW, LOSS]].tolist()))


def count_head_to_head(
    parts: Sequence[GameArrays], bot_count: int, *, first_seat_only: bool = False, earlier_seat_only: bool = False
) -> Integers:
    """Count games as `[bot, opponent, LOSS | DRAW | WIN]`, by the points that the bot took from the opponent.

    The counts have 16 bits where the games of any two bots fit in them, so widen them before multiplying.
    """
    # A bot that has a seat meets another once for each other seat at most.
    most = sum(_most_seats_taken(games) * games.seats for games in parts)
    counts: Integers = np.zeros(bot_count * bot_count * 3, dtype=np.int16 if most < 2**15 else np.int32)
    for games in parts:
        for start in range(0, len(games.bots), _BLOCK_SIZE):
            rows = slice(start, start + _BLOCK_SIZE)
            bots, ranks = games.bots[rows].T.astype(np.int32, order="C"), games.ranks[rows].T.copy()
            for seat, other in permutations(range(games.seats), 2):
                if first_seat_only and seat:
                    break
                if earlier_seat_only and seat > other:
                    continue
                cells = half_points(ranks[seat], ranks[other], games.forfeited[rows, seat])
                cells += (bots[seat] * bot_count + bots[other]) * 3
                np.add.at(counts, cells, counts.dtype.type(1))
    return counts.reshape(bot_count, bot_count, 3)


def _most_seats_taken(games: GameArrays) -> int:
    return sum(int(np.bincount(seat).max(initial=0)) for seat in games.bots.T)


def games_between(head_to_head: Integers) -> Integers:
    """The games of every two bots, in as few bits as their counts."""
    return np.asarray(head_to_head[:, :, WIN] + head_to_head[:, :, DRAW] + head_to_head[:, :, LOSS])


def find_groups(head_to_head: Integers) -> list[list[int]]:
    """The sets of bots that games link, directly or through others, largest first. A bot with no game is in none."""
    # SciPy's `connected_components` does this, but importing it would add half a second to every report.
    met = games_between(head_to_head) > 0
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
