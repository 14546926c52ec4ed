"""`arena play` with piped input. Its ways at a real terminal are tested in tests/terminal."""

import pytest

from arena.games.builtin.twoormore.tiles import CELLS

WORKED_GAME = "17\n20\n14\n18\n19\n13\n15\n16\n"


def test_two_people_play_the_worked_game_through_typing_errors_help_and_a_hint(arena):
    typing_errors = "\ufeffhelp\r\nhint\n\n0\nseventeen\n" + "1" * 5000 + "\n\x1b[2J\n"
    done = arena(
        "play", "remainder", "human", "Human", "--option", "divisors=13..20", input=typing_errors + WORKED_GAME
    )
    assert "Legal moves: 13 14 15" in done.stdout
    assert " is best" in done.stdout
    assert done.stdout.count("is not one of the divisors") == 4
    assert "100 ÷ 17 = 5, remainder 15" in done.stdout
    assert done.stdout.endswith("1. human: 52\n2. human 2: 48\nhuman wins.\n")
    assert "\x1b" not in done.stdout
    assert "--seed" in done.stderr


def test_with_nobody_named_you_play_greedy(arena):
    done = arena("play", "modulo", input="2 5 9\n" * 5)
    assert done.stdout.startswith("modulo: human, greedy\n")
    assert "Round 5 scores" in done.stdout


def test_a_tournament_file_gives_the_seats_and_options(arena, tmp_path):
    (tmp_path / "cup.yaml").write_text("game: twoormore\nplayers: 3\noptions: {patience: 1}\nbots: [absent.py]\n")
    moves = "\n".join([*CELLS, *(f"{tile} {cell}" for tile in range(-18, 19) for cell in CELLS), "done", ""])
    done = arena("play", "cup.yaml", "builtin:random", "--seed", 1, input=moves * 12)
    assert done.stdout.startswith("twoormore: human, random, greedy\n")
    assert "The bag is empty." in done.stdout
    assert "forfeit" not in done.stdout


def test_a_bot_that_forfeits_is_explained_and_the_person_wins(arena, tmp_path):
    (tmp_path / "wrong.py").write_text("print('ready')\nwhile input().split()[0] != 'go': pass\nprint('move 99')\n")
    done = arena("play", "remainder", "wrong.py", "human")
    assert "wrong, illegal: " in done.stdout
    assert done.stdout.endswith("\nhuman wins.\n")


@pytest.mark.parametrize(("typed", "said"), [("17\nQUIT\n20\n", "left unfinished"), ("17", "input ended")])
def test_quitting_or_the_end_of_the_input_leaves_with_no_result(arena, typed, said):
    done = arena("play", "remainder", "human", "human", input=typed)
    assert said in done.stderr
    assert "leaves 85" in done.stdout
    assert "wins" not in done.stdout


def test_too_many_players_or_an_unknown_one_is_a_wrong_command(arena):
    assert "write human, builtin:NAME or" in arena("play", "modulo", "humn", code=2).stderr
    assert "is for 2 players, not 3" in arena("play", "modulo", "human", "human", "human", code=2).stderr
