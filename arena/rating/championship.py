"""Combines the standings of several tournaments by place, so that only its weight says how much each one counts."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from arena.rating.standing import Standing


class Placing(NamedTuple):
    """A bot's rank in one tournament and its points for that. `worst` and `best` are those at its interval's ends."""

    rank: int
    points: Fraction
    worst: Fraction
    best: Fraction


@dataclass(frozen=True, slots=True)
class OverallStanding:
    """One bot's row. `placings` has None for each tournament in which it has no rank."""

    rank: int
    bot: str
    points: Fraction
    rank_low: int
    rank_high: int
    """The best and the worst rank, if every bot may be anywhere within its rank's interval in each tournament."""
    placings: tuple[Placing | None, ...]


def combine(
    tournaments: Sequence[tuple[Fraction, Sequence[Standing]]], others: Iterable[str] = ()
) -> tuple[OverallStanding, ...]:
    """The standings by the weighted mean of points, from each weight and its tournament's standings.

    A tournament with no standings does not count. `others` are listed even if they have no rank anywhere.
    """
    columns = [_placings(standings) for _, standings in tournaments]
    weights = [weight if standings else Fraction(0) for weight, standings in tournaments]
    whole = sum(weights) or Fraction(1)
    bots = sorted({*others}.union(*columns))

    def means(figure: str) -> dict[str, Fraction]:
        weighted = list(zip(weights, columns, strict=True))
        return {
            bot: sum(weight * getattr(column[bot], figure) for weight, column in weighted if bot in column) / whole
            for bot in bots
        }

    points, worst, best = means("points"), means("worst"), means("best")
    all_points, all_worst, all_best = (sorted(figures.values()) for figures in (points, worst, best))
    standings = []
    for bot in bots:
        rank = 1 + len(bots) - bisect_right(all_points, points[bot])
        surely_ahead = len(bots) - bisect_right(all_worst, best[bot])
        # One that can draw level could be the better of the two. Bots that have earned nothing just share a rank.
        last = len(bots) - bisect_left(all_best, worst[bot]) if worst[bot] else rank
        placings = tuple(column.get(bot) for column in columns)
        standings.append(OverallStanding(rank, bot, points[bot], 1 + surely_ahead, last, placings))
    return tuple(sorted(standings, key=lambda one: (one.rank, [-own.points if own else 0 for own in one.placings])))


def _placings(standings: Sequence[Standing]) -> Mapping[str, Placing]:
    """Of n bots the first gets 100 and each next one 100/n less. Bots that tie get the mean of their places."""
    sharing = Counter(standing.rank for standing in standings)

    def points(place: Fraction | int) -> Fraction:
        return Fraction(100) * (len(standings) + 1 - place) / len(standings)

    placings = {}
    for one in standings:
        last = one.rank + sharing[one.rank] - 1
        mean = Fraction(one.rank + last, 2)
        placings[one.bot] = Placing(one.rank, points(mean), points(max(last, one.rank_high)), points(one.rank_low))
    return placings
