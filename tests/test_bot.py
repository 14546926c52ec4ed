"""`arena.bot`, fed protocol lines in a real process that can import nothing else of Arena."""

import shutil
import subprocess
import sys

import pytest

from arena import bot

GREETING = "arena 1\ngame g\nseat 1\nplayers 3\nseed 5\noption target 9\noption divisors 4\nlimit move 1000\nstart\n"
TURN = "played 0 2\nplayed 2 3\ntarget 7\nkept 0\nkept 1 -4 6\nnew-in-version-2 x\nlegal a b\nclock 2500\ngo 250\n"


@pytest.fixture
def play(tmp_path):
    shutil.copy(bot.__file__, tmp_path)

    def run(body, lines):
        source = f"import random\nfrom bot import run\ndef choose(view):\n    {body}\nrun(choose)"
        words = [sys.executable, "-S", "-c", source]
        return subprocess.run(words, cwd=tmp_path, input=lines, capture_output=True, text=True, timeout=60)

    return run


def test_the_view_holds_the_opening_the_events_and_the_state(play):
    facts = (
        "view.game, view.seat, view.players, view.legal, view.time, view.clock, view.number('target'), "
        "view.number('option target'), view.numbers('option', 'divisors'), view.numbers('kept', view.seat), "
        "view.words('kept', 0), view.every('played')"
    )
    done = play(f"print(({facts})); return 'a'", GREETING + TURN)
    assert done.stdout == "ready\nmove a\n"
    assert done.stderr == f"{('g', 1, 3, ['a', 'b'], 0.25, 2.5, 7, 9, [4], [-4, 6], [], [['0', '2'], ['2', '3']])}\n"


def test_an_example_and_params_are_the_referees_only_where_it_sends_them(play):
    greeting = GREETING.replace("start", "param note two  words\nstart")
    turns = "param x 1\nexample 5\nlegal a\ngo 1\nwind 3\nexample a  b\ngo 1\n"
    done = play("print((view.example, view.params, view.lines)); return view.legal[0]", greeting + turns)
    assert done.stdout == "ready\nmove a\nmove a  b\n"
    params = {"note": "two  words"}
    assert (
        done.stderr == f"{None, params, [['param', 'x', '1'], ['example', '5']]}\n{'a  b', params, [['wind', '3']]}\n"
    )


def test_each_game_has_its_own_memory_and_the_same_seed_gives_the_same_draws(play):
    body = "view.memory[len(view.memory)] = 1; return f'{len(view.memory)} {len(view.lines)}\\n{random.random()}'"
    answers = play(body, (GREETING + TURN + "legal a\ngo 1\nend 1 2 3\n") * 2).stdout.splitlines()
    assert [answer.split()[:3] for answer in answers[:3]] == [["ready"], ["move", "1", "6"], ["move", "2", "0"]]
    assert answers[:3] == answers[3:]


@pytest.mark.parametrize(
    ("body", "cure"), [("pass", "returned None"), ("view.number('goal')", "no line begins with `goal`")]
)
def test_a_slip_ends_the_bot_with_its_cure(play, body, cure):
    done = play(body, GREETING + TURN)
    assert (done.returncode, done.stdout) == (1, "ready\n")
    assert cure in done.stderr
