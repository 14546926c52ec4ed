"""The results that referee programs print, and the words of their commands."""

import json
from math import inf, nan

import pytest

from arena.games.adapters.program.command import RefereeCommand, seed_of
from arena.games.adapters.program.result import read_result

PSYLEAGUE = {"ranks": [1, 0], "errors": [1, 0], "test_data": {"seed": "7"}, "player_data": [{"depth": "2.50"}, {}]}


@pytest.mark.parametrize("text", [json.dumps(PSYLEAGUE), json.dumps([PSYLEAGUE], indent=2)])
@pytest.mark.parametrize("before", ["", 'a bot said:\n{"ranks": [0, 1]}\n5\n'])
def test_psyleagues_json_is_read_from_the_end_of_the_output(before, text):
    assert read_result(f"{before}{text}\r\n", 2) == ([1, 0], [True, False], [0, 0], {"seed": 7}, [{"depth": 2.5}, {}])


@pytest.mark.parametrize("text", ["12\n-1\n", "WARNING: 3 things\r\n12\r\n-1\r\nseed=5\r\n", "12 -1"])
def test_brutaltesters_scores_are_read_among_other_lines(text):
    assert read_result(text, 2)[:3] == ([-12, 1], [False, True], [12, -1])


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "no result"),
        ('{"ranks": [0, 1]}\nException', "no result"),
        (json.dumps({"ranks": [0, 1], "scores": [30, 12]}, indent=1) + "\ndone", "the last thing printed"),
        (json.dumps({"scores": [5, 9], "errors": [0, 0]}, indent=0).replace("\n", "\r\n"), "have `ranks`"),
        ("99\n1\n2", "3 scores for 2 bots"),
        ("1e999\n1", "list of 2 numbers"),
        ('{"ranks": [0]}', "list of 2 numbers"),
        ('{"ranks": [0, NaN]}', "list of 2 numbers"),
        ('{"ranks": [0, -1]}', "negative rank"),
        ('{"ranks": [0, 1], "player_data": [1, 2]}', "where an object belongs"),
        ('[{"ranks": [0, 1]}, {"ranks": [1, 0]}]', "2 results"),
    ],
)
def test_nonsense_is_refused_with_its_reason(text, why):
    with pytest.raises(ValueError, match=why):
        read_result(text, 2)


@pytest.mark.parametrize(
    "value",
    [
        None,
        True,
        nan,
        -inf,
        1e300,
        10**400,
        "",
        "1e999",
        "nan",
        "9" * 5000,
        "\ud800\0\n\u00b2",
        [],
        [[nan]],
        {"a": inf},
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_no_value_that_a_bot_supplies_voids_a_game(value):
    result = read_result(json.dumps({"ranks": [0, 0], "player_data": [{"x": value}, {}]}), 2)
    json.dumps(result.player_data[0]["x"], allow_nan=False)


@pytest.mark.parametrize("deal", [0, 2**31 - 2, 2**31 - 1, 2**31, 2**128])
def test_a_seed_fits_32_bits(deal):
    assert 0 < seed_of(deal) < 2**31


def test_a_command_is_filled_once_and_leaves_other_braces():
    command = RefereeCommand(("{bots}", "run {bots} ${HOME} {print $1}", "s={seed},{map}"))
    assert command.options == ["map"]
    assert command.fill(["a", "b"], 4, "", {"map": "{seed}"}) == ["a", "b", "run a b ${HOME} {print $1}", "s=5,{seed}"]
