from dataclasses import replace

import pytest

from arena.authoring.check import check_bot
from arena.config.single_game import default_config
from arena.entries.entry import Entry
from arena.hosting.guards import find_guards
from arena.referee.limits import Limits
from arena.runners.run import open_run

BOT = """\
import sys, time
games = 0
for line in sys.stdin:
    word, *rest = line.split()
    if word == "seat":
        seat, turn, games = int(rest[0]), 0, games + 1
    elif word == "start":
        print("ready")
    elif word == "legal":
        legal = rest
    elif word == "go":
        turn += 1
        {}
"""
FAIR = 'print("move", legal[-1])'


@pytest.fixture
def check(tmp_path):
    def run(answer, game="remainder", reuse=False, **changes):
        (tmp_path / "mine.py").write_text(BOT.format(answer))
        config = replace(default_config(game), **changes)
        with open_run(config) as opened:
            return check_bot(opened, Entry("mine", tmp_path / "mine.py", reuse=reuse))

    return run


def test_a_correct_bot_passes_from_every_seat_and_sees_its_usage_against_the_limits(check):
    verdict = check(f"held = b'x' * 40_000_000 if turn == 1 else held; {FAIR}", limits=Limits(move=5, game=60))
    assert verdict.passed
    assert {trial.seat for trial in verdict.trials} == {0, 1}
    assert max(trial.peak_memory for trial in verdict.trials) > 40_000_000
    for words in ("Passed: mine (Python)", "slowest move", "of 5 s", "of 60 s", "peak memory", "of 512 MB"):
        assert words in verdict.text()


def test_a_fault_in_the_last_of_three_seats_is_found_and_placed(check):
    verdict = check(f"1 / (seat - 2); {FAIR}", "twoormore", seats=3, settings={"shifts": 3, "patience": 2})
    assert [bool(trial.forfeit) for trial in verdict.trials] == [False, False, True]
    for words in ("FAILED", "Seat 2, on its move 1: crash", "ZeroDivisionError", 'File "mine.py"', "> phase flip"):
        assert words in verdict.text()


def test_a_fault_that_needs_a_long_game_is_found(check):
    verdict = check('print("move", legal[0] if turn < 9 else "oops")')
    assert not verdict.passed
    assert "on its move 9: illegal" in verdict.text()
    assert "< move oops" in verdict.text()


def test_a_fault_that_needs_reuse_is_found_where_reuse_is_on(check):
    answer = f"assert games == 1; {FAIR}"
    assert (check(answer).passed, check(answer, reuse=True).passed) == (True, False)


@pytest.mark.parametrize(
    ("answer", "hint"),
    [("print(legal[-1])", '"move 20"'), ("open(1, 'w', closefd=False, buffering=9999).write('')", "flush")],
)
def test_a_common_mistake_gets_its_hint_once(check, answer, hint):
    text = check(answer, limits=Limits(move=0.15)).text()
    assert hint in text
    assert "timeout, as in seat 0." in text


@pytest.mark.parametrize("handling", ["raise", "print(error); print('move none')"])
def test_a_fault_that_the_sandbox_caused_is_reported_as_such(check, tmp_path, need, handling):
    need(find_guards("auto").complete, "the sandbox")
    (tmp_path / "book.txt").write_text("")
    answer = f"try: open({str(tmp_path / 'book.txt')!r}); {FAIR}\n        except OSError as error: {handling}"
    assert check(answer, sandbox="off").passed
    verdict = check(answer)
    assert not verdict.passed
    assert "sandbox" in verdict.text()


def test_a_bots_own_bug_is_not_blamed_on_the_sandbox(check):
    assert "sandbox" not in check("1 / 0").text()


def test_a_bot_that_cannot_start_fails_with_the_interpreters_words_made_harmless(check):
    verdict = check("\x1b[2J = (")
    assert (verdict.passed, verdict.trials) == (False, ())
    assert "SyntaxError" in verdict.text()
    assert "\x1b" not in verdict.text()
