"""Lists as the values of OpenSpiel's options."""

from importlib.util import find_spec

import pytest

from arena.games import Chance
from arena.games.adapters.openspiel.parameters import draw_seed, options_of
from arena.games.registry import load_game
from arena.games.settings import default_settings

TEXTS = {
    "order": "random",
    "blind": "100 50",
    "fen": "",
    "piles": "1;3",
    "ships": "[2;3]",
    "pay": "1, 0",
    "grid": "a\nb",
}
OPTIONS = options_of({"rows": 6, "open": False, "odds": 0.5, "chess960": False} | TEXTS)


@pytest.mark.parametrize(
    ("name", "typed", "setting"),
    [
        ("rows", ["5"], 5),
        ("rows", "5..5", 5),
        ("odds", ["0.25"], 0.25),
        ("open", ["", "yes"], True),
        ("order", "a,b", "a,b"),
        ("order", "[a]", "[a]"),
        ("order", ["1", "2"], "1 2"),
        ("blind", ["100", "50"], "100 50"),
        ("blind", "[1 2, 3 4]", "[1 2, 3 4]"),
        ("rows", "5,6", [5, 6]),
        ("rows", ["5", "5"], 5),
        ("open", "[yes, no]", [True, False]),
        ("odds", ["0.1", "1"], [0.1, 1.0]),
        ("order", ["random", "descending"], ["random", "descending"]),
        ("order", "[random, descending]", ["random", "descending"]),
        ("blind", ["100 50", "200 100"], "100 50 200 100"),
        ("fen", ["8/8 w", "- -"], "8/8 w - -"),
        ("piles", ["1;", "3"], "1; 3"),
        ("piles", ["1;3", ""], "1;3 "),
        ("ships", ["[2", ";3]"], "[2 ;3]"),
        ("pay", ["1, 0,", "0, 1"], "1, 0, 0, 1"),
        ("piles", ["1;3", "2;4"], ["1;3", "2;4"]),
        ("ships", ["[2;3]", "[4;5]"], ["[2;3]", "[4;5]"]),
        ("pay", ["1, 0", "0, 1"], ["1, 0", "0, 1"]),
        ("grid", ["a.\\n.b", "b.\n.a"], ["a.\n.b", "b.\n.a"]),
    ],
)
def test_a_list_takes_turns_unless_it_spells_one_value(name, typed, setting):
    assert OPTIONS[name].parse(typed) == setting


def test_a_list_draws_on_chance_only_as_its_item_would():
    chance = Chance(1)
    assert [OPTIONS["rows"].draw([5, 6], round, chance) for round in (1, 2, 3)] == [5, 6, 5]
    assert [OPTIONS["chess960"].draw([False, True], round, chance) for round in (1, 2)] == [False, draw_seed(Chance(1))]


def test_every_item_is_tried_before_play(need):
    need(find_spec("pyspiel"), "OpenSpiel")
    game = load_game("openspiel:goofspiel")
    with pytest.raises(ValueError, match='with points_order "sideways"'):
        game.check(default_settings(game) | {"points_order": ["descending", "sideways"]}, 2)
    with pytest.raises(ValueError, match="only after 35 rounds"):
        game.check(default_settings(game) | {"num_cards": [3, 4, 5, 6, 7], "num_turns": [1, 2, 3, 1, 2, 3, 1]}, 2)
