from random import Random

import pytest
from click.testing import CliRunner

from arena.cli.rules import command
from arena.games.registry import load_game
from tests.games.playing import random_step, start

GAMES = ["modulo", "remainder", "twoormore"]


def test_the_list_has_each_game_and_its_seats(arena):
    lines = {line.split()[0]: line for line in arena("rules").stdout.splitlines()}
    assert set(GAMES) <= set(lines)
    assert "2 to 6 players" in lines["twoormore"]


def test_an_unknown_game_is_a_wrong_command(arena):
    assert 'did you mean "modulo"' in arena("rules", "module", code=2).stderr


@pytest.mark.parametrize("name", GAMES)
def test_the_rules_name_every_option_and_every_line_that_play_sends(name):
    text = CliRunner().invoke(command, [name], catch_exceptions=False).output
    state, random, words = start(name), Random(0), set()
    while state.to_move():
        words |= {line.split()[0] for line in state.view(0)}
        random_step(state, random)
    words |= {line.split()[0] for line in state.events_for(None)}
    words |= {f"option {option}" for option in load_game(name).options}
    assert [word for word in words if f"`{word} " not in text] == []
    assert "**Ruling:**" in text
    assert "builtin:greedy" in text
