"""Short ways to make results, for the tests of ratings."""

import io
import random
from itertools import permutations

from arena.rating.leaderboard import rate
from arena.rating.readers.files import read_results
from arena.rating.result import Result
from arena.rating.skills import BETA
from arena.rating.tally import Tally


def game(bots, ranks=None, *, round=1, **more):
    """`game("ab")` is a win of a over b."""
    return Result("", round, tuple(bots), tuple(ranks or range(1, len(bots) + 1)), **more)


def board(results, method="batch", **more):
    return rate(Tally(results), method, **more)


def standings(results, method="batch", **more):
    return {standing.bot: standing for standing in board(results, method, **more).standings}


def read_text(saved):
    """The tally and the warnings for a file named `games`, given as text or bytes."""
    return read_results([(io.BytesIO(saved if isinstance(saved, bytes) else saved.encode()), "games")])


def read_board(saved):
    return rate(read_text(saved)[0])


def round_robin(skills, rounds, *, seed=0, first_seat=0.0, margin=0.74):
    """Games drawn from the TrueSkill model. At the default margin equal bots draw one game in ten."""
    rng = random.Random(seed)
    for round in range(1, rounds + 1):
        for pairing in permutations(skills, 2):
            lead = rng.gauss(skills[pairing[0]] - skills[pairing[1]] + first_seat, BETA * 2**0.5)
            yield game(pairing, (1 + (lead < -margin), 1 + (lead > margin)), round=round)
