"""Figures as text. The terminal and the page both show these, so they cannot round differently."""

import math

from arena.rating.standing import Leaderboard, Standing, WinDrawLoss
from arena.text import counted, duration

MISSING = "-"
TIMEOUT = "timeout"


def figure_digits(board: Leaderboard) -> int:
    """The decimals to show of the ranking's figure. A game's scores may be of any size."""
    if board.figure != "score":
        return 1
    largest = max((abs(standing.score or 0) for standing in board.standings), default=0)
    return min(max(1, 2 - math.floor(math.log10(largest or 1))), 6)


def show_fixed(value: float | None, digits: int = 1) -> str:
    return MISSING if value is None else f"{value:z.{digits}f}"


def show_margin(margin: float | None) -> str:
    """It is first rounded as in the JSON."""
    return MISSING if margin is None else f"{round(margin, 6):+z.1f}"


def show_share(score: WinDrawLoss) -> str:
    return MISSING if score.share is None else f"{score.share:.0%}"


def show_chance(chance: float | None) -> str:
    if chance is None:
        return MISSING
    return ">99%" if chance > 0.99 else "<1%" if chance < 0.01 else f"{chance:.0%}"


def show_ms(ms: float) -> str:
    return duration(ms / 1000)


def move_times(standing: Standing, limit: float | None) -> str:
    """Sentences on a bot's time for a move, whose `limit` is in seconds. Only an accepted move has a time."""
    timeouts = standing.forfeit_reasons.get(TIMEOUT, 0)
    sentences = [f"It ran out of time in {counted(timeouts, 'game')}."] * bool(timeouts)
    if standing.mean_ms is not None and standing.slowest_ms is not None:
        whose = "Of the moves that came in time, its" if timeouts else "Its"
        against = f", against a limit of {duration(limit)}" if limit else ""
        mean, slowest = show_ms(standing.mean_ms), show_ms(standing.slowest_ms)
        sentences.append(f"{whose} mean move took {mean} and its slowest {slowest}{against}.")
    return " ".join(sentences)
