"""How every two bots did against each other, and how much of that may be luck."""

from collections.abc import Sequence
from functools import cached_property
from statistics import NormalDist

import numpy as np

from arena.rating.arrays import Booleans, Floats, GameArrays, Integers, TallyArrays, row_blocks
from arena.rating.counts import count_head_to_head, games_between
from arena.rating.points import LOSS, WIN


class Meetings:
    """Each array is indexed by a bot and its opponent.

    With `even_seats`, a pair's games in one order of seats weigh as much as those in the other, if it has both.
    """

    def __init__(self, arrays: TallyArrays, *, even_seats: bool) -> None:
        self._parts, self._even_seats = arrays.parts, even_seats
        counts, informative = _count(arrays.parts, len(arrays.bots), earlier_only=False)
        self.counts = counts
        """Every game, as `count_head_to_head` gives them."""
        self.informative = informative
        """The same for the games that are rated and are not repeats."""
        self.played: Booleans = np.asarray(counts.any(axis=(1, 2)))
        """Which bots have a game."""

    @property
    def games(self) -> Integers:
        return games_between(self.counts)

    @property
    def margin(self) -> Floats:
        """Wins minus losses, over the games and two more. So one win is a narrower margin than nine in ten."""
        return self._figures[0]

    @property
    def deviation(self) -> Floats:
        """The standard error of the margin."""
        return self._figures[1]

    @property
    def evened(self) -> Booleans:
        """Whether giving both orders of seats the same weight changed the margin."""
        return self._figures[2]

    def chance_beats(self, bot: int, other: int) -> float:
        """The chance that `bot` would win more games than it lost against `other`, in a long match."""
        return NormalDist().cdf(self.margin[bot, other] / self.deviation[bot, other])

    def beats_everyone(self) -> int | None:
        """The bot that is ahead of every other bot that has played, if there is one."""
        others = int(self.played.sum()) - 1
        winners = np.flatnonzero((self.margin > 0).sum(axis=1) == others)
        return int(winners[0]) if len(winners) else None

    @cached_property
    def _figures(self) -> tuple[Floats, Floats, Booleans]:
        """They are worked out late, so that a large field does not hold them while its ranking needs the memory."""
        counts, size = self.counts, len(self.counts)
        margins, deviations, evened = np.empty((size, size)), np.empty((size, size)), np.empty((size, size), np.bool_)
        seated = [games for games in self._parts if games.seated]
        by_order = _count(seated, size, earlier_only=True) if self._even_seats else None
        for rows in row_blocks(size):
            games, informative = games_between(counts[rows]), games_between(self.informative[rows])
            plain, variance = _margins(counts[rows, :, WIN], counts[:, rows, WIN].T, games, informative)
            margins[rows], variance = _evened(plain, variance, *by_order, rows) if by_order else (plain, variance)
            deviations[rows], evened[rows] = np.sqrt(variance), margins[rows] != plain
        return margins, deviations, evened


def _count(every: Sequence[GameArrays], bot_count: int, earlier_only: bool) -> tuple[Integers, Integers]:
    """The counts of all games, and of the informative ones."""
    informative = [games.informative() for games in every]
    counts = count_head_to_head(every, bot_count, earlier_seat_only=earlier_only)
    if all(part is games for part, games in zip(informative, every, strict=True)):
        return counts, counts
    return counts, count_head_to_head(informative, bot_count, earlier_seat_only=earlier_only)


def _evened(
    margin: Floats, variance: Floats, earlier: Integers, telling: Integers, rows: slice
) -> tuple[Floats, Floats]:
    """These rows' margins and variances, with both orders of seats given the same weight."""

    def of_order(counts: Integers, informative: Integers) -> tuple[Integers, Floats, Floats]:
        games = games_between(counts)
        return games, *_margins(counts[:, :, WIN], counts[:, :, LOSS], games, games_between(informative))

    games, lead, spread = of_order(earlier[rows], telling[rows])
    their_games, their_lead, their_spread = (each.T for each in of_order(earlier[:, rows], telling[:, rows]))
    uneven = (games > 0) & (their_games > 0) & (games != their_games)
    return np.where(uneven, (lead - their_lead) / 2, margin), np.where(uneven, (spread + their_spread) / 4, variance)


def _margins(wins: Integers, losses: Integers, games: Integers, informative: Integers) -> tuple[Floats, Floats]:
    """The margins, and their variances between equal bots, as if every pair had one more win and one more loss."""
    games = games.astype(np.int64)
    # Repeats widen a margin, but must not make it surer.
    copies = np.maximum(games, 1) / np.maximum(informative, 1)
    return (wins - losses) / (games + 2), ((wins + losses) * copies + 2 * copies**2) / (games + 2) ** 2
