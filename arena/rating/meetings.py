"""How every two bots did against each other, and how much of that may be luck."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from arena.rating.arrays import Booleans, Floats, Integers, TallyArrays
from arena.rating.counts import count_head_to_head
from arena.rating.points import LOSS, WIN


@dataclass(frozen=True, slots=True)
class Meetings:
    """Each array is indexed by a bot and its opponent."""

    counts: Integers
    """Every game, as `count_head_to_head` gives them."""
    informative: Integers
    """The same for the games that are rated and are not repeats."""
    margin: Floats
    """Wins minus losses, over the games and two more. So one win is a narrower margin than nine in ten."""
    deviation: Floats
    """The standard error of the margin."""
    evened: Booleans
    """Whether giving both orders of seats the same weight changed the margin."""

    @property
    def games(self) -> Integers:
        return np.asarray(self.counts.sum(axis=2))

    @property
    def played(self) -> Booleans:
        """Which bots have a game."""
        return np.asarray(self.counts.any(axis=(1, 2)))

    def chance_beats(self, bot: int, other: int) -> float:
        """The chance that `bot` would win more games than it lost against `other`, in a long match."""
        return NormalDist().cdf(self.margin[bot, other] / self.deviation[bot, other])

    def beats_everyone(self) -> int | None:
        """The bot that is ahead of every other bot that has played, if there is one."""
        others = int(self.played.sum()) - 1
        winners = np.flatnonzero((self.margin > 0).sum(axis=1) == others)
        return int(winners[0]) if len(winners) else None


def count_meetings(arrays: TallyArrays, *, even_seats: bool) -> Meetings:
    """With `even_seats`, a pair's games in one order of seats weigh as much as those in the other, if it has both."""
    bot_count = len(arrays.bots)
    parts = [games.informative() for games in arrays.parts]
    all_count = all(part is games for part, games in zip(parts, arrays.parts, strict=True))

    def count(earlier_only: bool) -> tuple[Integers, Integers]:
        every, informative = ([g for g in each if g.seated or not earlier_only] for each in (arrays.parts, parts))
        counts = count_head_to_head(every, bot_count, earlier_seat_only=earlier_only)
        if all_count:
            return counts, counts
        return counts, count_head_to_head(informative, bot_count, earlier_seat_only=earlier_only)

    counts, informative = count(earlier_only=False)
    margin, variance = _margins(counts[:, :, WIN], counts[:, :, WIN].T, counts.sum(axis=2), informative.sum(axis=2))
    plain = margin
    if even_seats:
        earlier, telling = count(earlier_only=True)
        games = earlier.sum(axis=2)
        lead, spread = _margins(earlier[:, :, WIN], earlier[:, :, LOSS], games, telling.sum(axis=2))
        uneven = (games > 0) & (games.T > 0) & (games != games.T)
        margin = np.where(uneven, (lead - lead.T) / 2, margin)
        variance = np.where(uneven, (spread + spread.T) / 4, variance)
    return Meetings(counts, informative, margin, np.sqrt(variance), margin != plain)


def _margins(wins: Integers, losses: Integers, games: Integers, informative: Integers) -> tuple[Floats, Floats]:
    """The margins, and their variances between equal bots, as if every pair had one more win and one more loss."""
    # Repeats widen a margin, but must not make it surer.
    copies = np.maximum(games, 1) / np.maximum(informative, 1)
    return (wins - losses) / (games + 2), ((wins + losses) * copies + 2 * copies**2) / (games + 2) ** 2
