"""A leaderboard and its standings, as plain values for reports to show."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

MIN_GAMES = 10
"""A standing from fewer games is provisional."""


class WinDrawLoss(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def share(self) -> float | None:
        """Points a game, a draw being half a point."""
        return (self.wins + self.draws / 2) / self.games if self.games else None


class SeatAdvantage(NamedTuple):
    """What a seat is worth in games of `seats` seats, in rating points over the last seat, with its 95% interval."""

    seats: int
    seat: int
    advantage: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Standing:
    """One bot's row. A win is first place alone, a draw is first place shared, and all else is a loss."""

    rank: int
    bot: str
    mu: float
    sigma: float
    low: float
    high: float
    """`low` to `high` is the 95% interval. Unlike `sigma`, it leaves out the unknown level of the whole field."""
    better_than_next: float | None
    """The chance that this bot is really better than the one below, by the ranking. None if no games link the two."""
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    margin: float | None
    by_seat: tuple[WinDrawLoss, ...]
    forfeit_reasons: Mapping[str, int]
    mean_ms: float | None
    """The mean, over games, of the bot's mean time for a move."""
    slowest_ms: float | None
    score: float | None
    """The mean of the bot's own score, with its 95% interval in `score_low` and `score_high`."""
    score_low: float | None
    score_high: float | None
    points: float
    elo: float
    rank_low: int
    rank_high: int
    """`rank_low` to `rank_high` is the 95% interval of the rank."""
    provisional: bool


@dataclass(frozen=True, slots=True)
class Leaderboard:
    """Standings, best first, and what they mean. Its tables count every game, repeats too."""

    method: str
    order: str
    """What the standings are sorted by, in words that follow "by"."""
    games: int
    repeats: int
    """How many games only repeat another. Batch ratings leave them out."""
    draw_probability: float
    standings: tuple[Standing, ...]
    head_to_head: Mapping[str, Mapping[str, WinDrawLoss]]
    """How often a bot finished above, level with and below each opponent that it met, as `[bot][opponent]`."""
    by_seat: tuple[WinDrawLoss, ...]
    forfeits: Mapping[str, int]
    """The number of forfeits for each reason."""
    groups: tuple[tuple[str, ...], ...]
    """The bots that rated games link together. Ratings can be compared only within a group."""
    findings: tuple[str, ...]
    rank_by: str
    figure: str | None
    """The field of `Standing` that the ranking goes by, if it has one."""
    anchor: Mapping[str, float]
    seat_advantages: tuple[SeatAdvantage, ...]
    """Empty unless the ratings allow for the seats."""
