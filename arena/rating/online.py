"""Rates game by game with the trueskill package: `rating: online`."""

import random
import warnings
from collections.abc import Iterator

import numpy as np

from arena.rating.arrays import TallyArrays
from arena.rating.skills import BETA, DRAW_PROBABILITY, Skills

# One of its docstrings makes Python warn, unless the installer compiled it.
with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
    import trueskill

_MAX_GAP = 4 * BETA


def fit_online(arrays: TallyArrays) -> Skills:
    model = trueskill.TrueSkill(draw_probability=DRAW_PROBABILITY)
    ratings = [model.create_rating() for _ in arrays.bots]
    for bots, ranks in _games_in_order(arrays):
        rated = rate_game(model, [ratings[bot] for bot in bots], ranks)
        for bot, rating in zip(bots, rated, strict=True):
            ratings[bot] = rating
    mean = np.array([rating.mu for rating in ratings])
    return Skills(arrays.bots, mean, np.diag([rating.sigma**2 for rating in ratings]), DRAW_PROBABILITY)


def _games_in_order(arrays: TallyArrays) -> Iterator[tuple[list[int], list[int]]]:
    """The bots and ranks of each rated game: round by round, and within a round in a seeded shuffle."""
    if not arrays.parts:
        return
    rows = [np.flatnonzero(games.rated) for games in arrays.parts]
    rounds = np.concatenate([games.rounds[rated] for games, rated in zip(arrays.parts, rows, strict=True)])
    part_of = np.repeat(np.arange(len(rows), dtype=np.uint8), [len(rated) for rated in rows])
    all_rows = np.concatenate(rows)
    # Of Python's draws, only random() is promised to be the same in every version.
    random_keys = np.fromiter(iter(random.Random(0).random, None), np.float64, len(rounds))
    for game in np.lexsort([random_keys, rounds]):
        games, row = arrays.parts[part_of[game]], all_rows[game]
        yield games.bots[row].tolist(), games.ranks[row].tolist()


def rate_game(model: trueskill.TrueSkill, ratings: list[trueskill.Rating], ranks: list[int]) -> list[trueskill.Rating]:
    """The ratings after one game, in seat order."""
    try:
        return [rating for (rating,) in model.rate([(rating,) for rating in ratings], ranks)]
    except FloatingPointError:
        pass
    # The package cannot work out an upset across a very large gap. It still counts, as one across a large gap.
    lowest = min(rating.mu for rating in ratings)
    scale = _MAX_GAP / (max(rating.mu for rating in ratings) - lowest)
    closer = [model.create_rating((rating.mu - lowest) * scale, rating.sigma) for rating in ratings]
    rated = model.rate([(rating,) for rating in closer], ranks)
    return [
        model.create_rating(rating.mu + after.mu - before.mu, after.sigma)
        for rating, before, (after,) in zip(ratings, closer, rated, strict=True)
    ]
