"""Looks for a sign that some seats are better than others, which decides whether the fit has a term for them."""

import math
from statistics import NormalDist

import numpy as np

from arena.rating.arrays import GameArrays
from arena.rating.counts import count_head_to_head, games_between

_LEVEL = 0.01
"""The chance of seeing a sign where the seats are even."""
_RIDGE = 1e-6
_MIN_INFORMATION = 0.05


def seats_matter(games: GameArrays, bot_count: int) -> bool:
    """Whether the seats explain more of the ranks than luck would, once the bots have explained what they can.

    It is the score test of a linear model, which costs far less than a second fit. A strong bot that often sits first
    is not mistaken for a strong seat.
    """
    if not games.seated or not len(games.bots):
        return False
    seats = games.seats
    ranks = games.ranks - games.ranks.mean(axis=1, keepdims=True)
    met = games_between(count_head_to_head([games], bot_count))
    bots_by_bots = (np.diag(met.sum(axis=1) + _RIDGE) - met) / seats
    sat = np.array([np.bincount(column, minlength=bot_count) for column in games.bots.T]).T
    bots_by_seats = sat - sat.mean(axis=1, keepdims=True)
    by_bot = np.bincount(games.bots.ravel(), ranks.ravel(), minlength=bot_count)
    solved = np.linalg.solve(bots_by_bots, np.column_stack([by_bot, bots_by_seats]))

    by_seat = ranks.sum(axis=0) - bots_by_seats.T @ solved[:, 0]
    information, directions = np.linalg.eigh(len(ranks) * (np.eye(seats) - 1 / seats) - bots_by_seats.T @ solved[:, 1:])
    known = information > _MIN_INFORMATION
    explained = float(((by_seat @ directions[:, known]) ** 2 / information[known]).sum())
    unexplained = float((ranks**2).sum() - by_bot @ solved[:, 0])
    degrees = len(ranks) * (seats - 1) - (int(met.any(axis=1).sum()) - 1)
    if not known.any() or degrees < 1 or unexplained < 1e-3:
        return False
    return explained * degrees / unexplained > _chi_squared_limit(int(known.sum()))


def _chi_squared_limit(degrees: int) -> float:
    """The value that chi-squared passes with a chance of `_LEVEL`, by Wilson and Hilferty's formula."""
    variance = 2 / (9 * degrees)
    return degrees * (1 - variance + NormalDist().inv_cdf(1 - _LEVEL) * math.sqrt(variance)) ** 3
