"""`arena solve`, as its user runs it."""

import json

import pytest

from tests.reports.cups import CHANCE_ONLY, SECRETS_ONLY

SMALL = ["--option", "target=40", "--option", "divisors=9"]


def test_remainder_s_five_questions_are_answered_in_sentences_and_as_json(arena):
    data = json.loads(arena("solve", "remainder", *SMALL, "--moves", "7, 9", "--format", "json").stdout)
    assert list(data) == ["value", "best_moves", "shortest", "longest_to_zero", "can_run_out", "pass_example"]
    text = " ".join(arena("solve", "remainder", *SMALL, "--moves", "7,9").stdout.split())
    assert text.startswith("Target 27, with divisors 1, 2, 3, 4, 5, 6 and 8. The first player is to move.")
    assert text.count("?") == 5
    assert f"Play {data['best_moves'][0]}" in text
    assert f"How short can a game be? {data['shortest']} turns" in text


def test_a_range_of_targets_prints_a_table(arena):
    lines = arena("solve", "remainder", "--option", "target=19..21", "--option", "divisors=3,7").stdout.splitlines()
    assert lines[0].split()[:2] == ["Target", "Value"]
    assert [line.split()[:3] for line in lines[2:5]] == [["19", "+3", "7"], ["20", "+4", "7"], ["21", "+0", "3,"]]


def test_modulo_takes_moves_that_hold_commas(arena):
    text = arena("solve", "modulo", "--option", "rounds=2", "--moves", "2,5,9 6,7,8").stdout
    assert "beside the +2 so far" in " ".join(text.split())
    assert "Does chasing the Joker pay?" in text


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        ("twoormore", ": it has chance and hidden information"),
        (CHANCE_ONLY, "coin: it has chance"),
        (SECRETS_ONLY, "guess"),
    ],
)
def test_a_game_with_no_exact_solution_gets_only_the_reasons_that_are_known(arena, game, reason):
    error = arena("solve", game, code=2).stderr
    assert "no exact solution" in error
    assert f"{reason}. " in error


def test_a_position_that_is_too_large_is_refused(arena):
    done = arena("solve", "remainder", "--option", "target=1000000", "--option", "divisors=1000", code=2)
    assert "too large" in done.stderr
    assert not done.stdout
