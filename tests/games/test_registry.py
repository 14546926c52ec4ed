import subprocess
import sys

import pytest

from arena.errors import SettingError
from arena.games import Game
from arena.games.builtin.bots import builtin_bot, builtin_bots
from arena.games.registry import game_names, load_game


def test_the_shipped_games_are_found_under_their_own_names():
    assert {"modulo", "remainder", "twoormore"} <= set(game_names())
    assert [load_game(name).name for name in game_names()] == game_names()


@pytest.mark.parametrize("spec", ["TwoOrMore", "two-or-more", "Two or more"])
def test_a_name_matches_in_any_letter_case_and_spacing(spec):
    assert load_game(spec).name == "twoormore"


def test_an_unknown_game_names_the_nearest():
    with pytest.raises(SettingError, match='did you mean "remainder"'):
        load_game("reminder")


def test_only_the_game_that_is_asked_for_is_loaded():
    code = "import sys; from arena.games.registry import load_game; load_game('modulo'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "arena.games.builtin.modulo" in loaded
    assert not {"arena.games.builtin.remainder", "arena.games.builtin.twoormore", "numpy", "scipy"} & set(loaded)


@pytest.mark.parametrize("name", ["modulo", "remainder", "twoormore"])
def test_each_shipped_game_has_a_random_a_greedy_and_an_expert_bot(name):
    assert all(builtin_bot(load_game(name), bot).exists() for bot in ("random", "Greedy", "expert"))


@pytest.mark.parametrize("bot", ["gready", "../modulo/greedy", ""])
def test_an_unknown_builtin_is_refused_with_those_that_exist(bot):
    with pytest.raises(SettingError, match=r"it has builtin:random, .*builtin:greedy"):
        builtin_bot(load_game("remainder"), bot)


def test_a_game_from_elsewhere_has_only_the_random_bot_whatever_its_name():
    namesake = type("Mine", (Game,), {"name": "modulo", "start": None})()
    assert list(builtin_bots(namesake)) == ["random"]
