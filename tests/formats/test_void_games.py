"""The formats, with a bot that voids its games."""

from collections import Counter
from random import Random

import pytest

from arena.formats import FORMATS
from arena.formats.interface import Field
from arena.formats.knockout import places
from arena.games import Chance
from arena.rating.result import VOID, Result


class History:
    """Plays a format. The first name wins a game, unless `breaker` is in it."""

    def __init__(self, format, bots, breaker, **settings):
        self.waves, self.results, self._seen = [], {}, 0
        field = Field(bots, 2, 1, lambda *words: Chance(Random(str(words)).getrandbits(64)), **settings)
        for wave in FORMATS[format].waves(field, self):
            for group, round in wave:
                for seats in (group, group[::-1]):
                    ranks = (1, 2) if seats[0] < seats[1] else (2, 1)
                    void = (VOID, VOID) if breaker in seats else None
                    self.results.setdefault((round, seats), Result("", round, seats, ranks, (0, 0), void))

    def add(self, groups):
        self.waves.append(groups)

    def new_results(self):
        new, self._seen = list(self.results.values())[self._seen :], len(self.results)
        return new


@pytest.mark.parametrize("size", [3, 4, 5, 8, 11])
def test_a_bot_that_voids_its_games_comes_last_in_a_knockout_and_puts_out_nobody(size):
    bots = tuple("abcdefghijk"[:size])
    for breaker in bots:
        history = History("knockout", bots, breaker)
        placed = places(bots, FORMATS["knockout"].summarize(bots, 2, 1, history.waves, history.results.values()))
        assert placed[breaker] == size
        assert placed[min(set(bots) - {breaker})] == 1


def test_a_bot_that_voids_its_games_does_not_take_an_adaptive_budget():
    results = History("adaptive", tuple("abcdef"), "c", budget=300).results.values()
    assert len(results) == 300
    assert Counter(result.void for result in results)[True] < 30


def test_void_games_earn_no_points_in_a_swiss():
    bots = tuple("abcd")
    history = History("swiss", bots, "a")
    (wave,) = FORMATS["swiss"].summarize(bots, 2, 1, history.waves, history.results.values())
    assert sorted((match.void, match.games, sum(match.points)) for match in wave.matches) == [(0, 2, 2), (2, 0, 0)]
