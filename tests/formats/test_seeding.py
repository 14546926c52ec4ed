"""A knockout's draw when it has qualifiers."""

import random

import pytest

from arena.formats import FORMATS
from arena.formats.interface import Field
from arena.rating.result import Result
from arena.tournament.seeds import Seeds


class History:
    def __init__(self):
        self.waves, self.results = [], []

    def add(self, groups):
        self.waves.append(groups)

    def new_results(self):
        new, self.results = self.results, []
        return new


def play(bots, seeding, seats, strength):
    """The waves of a knockout in which the bot that `strength` lists first always wins."""
    field = Field(tuple(sorted(bots)), seats, 1, Seeds(7, None, {}).chance, seeding=tuple(seeding))
    history, games = History(), 0
    for wave in FORMATS["knockout"].waves(field, history):
        for group, round in wave:
            order = sorted(group, key=strength.index)
            ranks = tuple(order.index(bot) + 1 for bot in group)
            history.results.append(Result(id="0", round=round, bots=group, ranks=ranks, scores=None, forfeits=None))
            games += seats
    assert games == FORMATS["knockout"].games(field, [])
    return history.waves


def test_eight_qualifiers_get_the_usual_bracket():
    waves = play("12345678", "12345678", 2, "12345678")
    assert [["".join(group) for group in wave] for wave in waves] == [["18", "45", "27", "36"], ["14", "23"], ["12"]]


def test_an_upset_leaves_the_bracket_as_it_was_drawn():
    assert play("12345678", "12345678", 2, "82345671")[1] == [("4", "8"), ("2", "3")]


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_the_best_have_the_byes_and_the_best_two_meet_only_in_the_final(seats):
    chance = random.Random(seats)
    for size in range(seats, 34):
        bots = [f"bot{number}" for number in chance.sample(range(100), size)]
        seeded = chance.randint(2, size)
        strength = [*bots[:2], *chance.sample(bots[2:], size - 2)]
        *earlier, final = waves = play(bots, ["disqualified", *bots[:seeded]], seats, strength)
        assert sorted(bot for group in waves[0] for bot in group) == sorted(bots)
        byes = {group[0] for group in waves[0] if len(group) == 1}
        assert byes & {*bots[:seeded]} == {*bots[: min(seeded, len(byes))]}
        assert not any({*bots[:2]} <= {*group} for wave in earlier for group in wave)
        assert {*bots[:2]} <= {*final[0]}
