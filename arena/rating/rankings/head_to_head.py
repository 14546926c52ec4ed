"""`rank_by: head-to-head`: the Schulze method, with each pair's margin as the strength of a link.

A path of wins is as strong as its narrowest margin, and a bot is above another if its strongest path to it is stronger
than the strongest path back. A copy of a bot adds no stronger path, so it changes nothing between the others.
"""

import numpy as np
from numpy.typing import NDArray

from arena.rating.arrays import Booleans, Floats
from arena.rating.normal import Z95
from arena.rating.rankings.interface import Evidence, Ranking, in_order, ranks_by


def rank(evidence: Evidence) -> Ranking:
    meetings = evidence.meetings
    paths = _strongest_paths(meetings.margin)
    ranks = ranks_by(meetings.played, -_levels(paths > paths.T))

    # A bot is surely above another if it stays so with every margin moved against it, to the end of its interval.
    doubt = Z95 * meetings.deviation
    surely = _strongest_paths(meetings.margin - doubt) > _strongest_paths(meetings.margin + doubt).T
    best, worst = 1 + surely.sum(axis=0), len(ranks) - surely.sum(axis=1)
    intervals = list(zip(np.minimum(best, ranks).tolist(), np.maximum(worst, ranks).tolist(), strict=True))
    return Ranking("head-to-head results (Schulze)", ranks, in_order(ranks), intervals, meetings.chance_beats)


def _strongest_paths(margins: Floats) -> NDArray[np.float32]:
    """The strength of the strongest path from each bot to each other, by the Floyd-Warshall algorithm."""
    paths = np.maximum(margins, 0).astype(np.float32)
    through = np.empty_like(paths)
    for bot in range(len(paths)):
        np.maximum(paths, np.minimum(paths[:, bot, None], paths[bot], out=through), out=paths)
    return paths


def _levels(above: Booleans) -> Floats:
    """The length of the longest chain of bots above each. Unlike a count of them, it is the same with copies."""
    levels = np.zeros(len(above))
    for bot in above.sum(axis=0).argsort():
        levels[bot] = levels[above[:, bot]].max(initial=-1) + 1
    return levels
