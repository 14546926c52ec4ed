"""Free-form moves at a real terminal."""

from tests.games import orders
from tests.terminal.keyboard import Terminal

PLAY = ("-m", "arena", "play", orders.__file__, "--option", "units=2000", "--option", "turns=1")
LONG = "u1 " * 1500


def test_a_mistake_gets_the_games_words_and_a_move_may_be_longer_than_the_terminals_own_line():
    with Terminal(*PLAY, "human", "builtin:random") as terminal:
        terminal.answer("\n> ", "u9")
        terminal.wait_for("u9 is no order")
        terminal.answer("\n> ", LONG)
        assert "human: 1,500" in terminal.wait_for("The game ended: nightfall.")


def test_a_hidden_move_that_the_terminal_has_cut_is_not_played():
    with Terminal(*PLAY, "human", "human") as terminal:
        terminal.answer("hidden): ", LONG)
        terminal.wait_for("the move was cut")
        terminal.answer("hidden): ", "u3")
        terminal.answer("hidden): ", "u4")
        assert "human: 3" in terminal.wait_for("nightfall")
