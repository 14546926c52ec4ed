"""Finds the pairs of bots whose results their ratings do not explain."""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np

from arena.rating.arrays import Floats, TallyArrays
from arena.rating.counts import games_between
from arena.rating.meetings import Meetings
from arena.rating.points import WIN
from arena.rating.skills import Skills

_LEVEL = 0.05
"""The chance of naming any pair at all where the model is right."""
_MIN_GAMES = 10
_MIN_DIFFERENCE = 0.05


class Misfit(NamedTuple):
    """A bot that took a larger share of the points from another than the ratings expect."""

    bot: int
    other: int
    share: float
    expected: float


def find_misfits(arrays: TallyArrays, skills: Skills, meetings: Meetings) -> list[Misfit]:
    """The misfits, the clearest first, by Chernoff's bound at a level divided among all the pairs that are tested."""
    all_games = games_between(meetings.informative)
    bot, other = np.nonzero(all_games >= _MIN_GAMES)
    if not len(bot):
        return []
    games, wins = all_games[bot, other].astype(np.int64), meetings.informative[:, :, WIN]
    share = 0.5 + (wins[bot, other] - wins[other, bot]) / (2 * games)
    if skills.seats:
        leads = _expected_leads(arrays, skills)
        expected = 0.5 + (leads[bot, other] - leads[other, bot]) / games
    else:
        expected = skills.expected_share(skills.mean[bot] - skills.mean[other])
    seen, due = np.clip(share, 1e-9, 1 - 1e-9), np.clip(expected, 1e-3, 1 - 1e-3)
    surprise = games * (seen * np.log(seen / due) + (1 - seen) * np.log((1 - seen) / (1 - due)))
    found = np.flatnonzero((surprise > math.log(len(bot) / _LEVEL)) & (share > expected + _MIN_DIFFERENCE))
    found = found[np.argsort(-surprise[found].round(6), kind="stable")]
    return list(map(Misfit, *(column[found].tolist() for column in (bot, other, share, expected))))


def _expected_leads(arrays: TallyArrays, skills: Skills) -> Floats:
    """The points above half that each bot should have taken from each other, when it had the earlier seat."""
    leads = np.zeros((len(skills.bots), len(skills.bots)))
    for games in (part.informative() for part in arrays.parts):
        worth = [seat.advantage for seat in skills.seats if games.seated and seat.seats == games.seats]
        strengths = skills.mean[games.bots] + (worth or 0)
        for seat, other in combinations(range(games.seats), 2):
            cells = games.bots[:, seat].astype(np.intp) * len(leads) + games.bots[:, other]
            np.add.at(leads.reshape(-1), cells, skills.expected_share(strengths[:, seat] - strengths[:, other]) - 0.5)
    return leads
