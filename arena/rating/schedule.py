"""Finds what was uneven in a schedule, for the rankings that do not allow for opponents or seats."""

import numpy as np

from arena.rating.arrays import Integers, TallyArrays
from arena.rating.counts import count_by_seat
from arena.rating.skills import Skills

_TOLERANCE = 0.1
"""The share of a bot's games that may be against other opponents, or in other seats, than an even schedule has."""


def schedule_caveats(met: Integers, skills: Skills, arrays: TallyArrays, figures: str) -> tuple[str, ...]:
    """A finding if the bots' `figures` come from different schedules. `met` counts the games of every two bots."""
    playing = met.any(axis=1)
    if not playing.any():
        return ()
    pairs = met[np.ix_(playing, playing)][~np.eye(playing.sum(), dtype=np.bool_)].reshape(playing.sum(), -1)
    if _is_uneven(pairs):
        uneven = "meet every opponent"
    elif skills.seats and _is_uneven(count_by_seat(arrays.parts, len(met)).sum(axis=2)[playing]):
        uneven = "take every seat"
    else:
        return ()
    return (f"{figures} depend on the schedule, and the bots did not {uneven} equally often. Ratings allow for that.",)


def usual_seat(arrays: TallyArrays, bot: int) -> tuple[int, int] | None:
    """The seat that the bot had most and its games there, if it did not take every seat equally often."""
    by_size = [(games.bots == bot).sum(axis=0) for games in arrays.parts if games.seated]
    uneven = [seats for seats in by_size if _is_uneven(seats[None])]
    if not uneven:
        return None
    seat = int(max(uneven, key=np.max).argmax())
    return seat, sum(int(seats[seat]) for seats in by_size if seat < len(seats))


def _is_uneven(counts: Integers) -> bool:
    return bool(np.abs(counts - counts.mean()).mean(axis=1).max() > _TOLERANCE * counts.mean())
