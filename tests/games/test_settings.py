import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.games import Chance
from arena.games.registry import load_game
from arena.games.settings import default_settings, draw_options, parse_option

GAMES = {
    "target": "remainder",
    "divisors": "remainder",
    "rounds": "modulo",
    "shifts": "twoormore",
    "patience": "twoormore",
}


def setting(key, typed):
    return parse_option(load_game(GAMES[key]), key, typed)[1]


def targets(typed, rounds):
    game = load_game("remainder")
    settings = default_settings(game) | {"target": setting("target", typed)}
    return [draw_options(game, settings, round, Chance(round))["target"] for round in range(1, rounds + 1)]


def test_the_defaults_are_those_of_the_rules():
    assert default_settings(load_game("remainder")) == {"target": 100, "divisors": list(range(1, 21))}
    assert default_settings(load_game("modulo")) == {"rounds": 5}
    assert default_settings(load_game("twoormore")) == {"shifts": 3, "patience": 200}


@pytest.mark.parametrize(
    ("key", "forms", "meaning"),
    [
        ("divisors", ["20", "1..20", " 20 "], list(range(1, 21))),
        ("divisors", ["[20]", ["20"], "20..20", "20,"], [20]),
        ("divisors", ["2,3,5", "[5, 3, 2]", ["2", "5", "3"], "2, 3,\u00a05"], [2, 3, 5]),
        ("divisors", ["1000"], list(range(1, 1001))),
        ("target", ["100", "[100]", "100..100", "0100", "+100", '"100"', "100,100"], 100),
        ("target", ["60..150", "60 .. 150"], {"from": 60, "to": 150}),
        ("target", ["100,150", ["100", "150"]], [100, 150]),
        ("target", ["1000000"], 1_000_000),
        ("rounds", ["1000", ["1000"]], 1000),
        ("shifts", ["0"], 0),
    ],
)
def test_equal_meanings_give_equal_settings(key, forms, meaning):
    assert [setting(key, typed) for typed in forms] == [meaning] * len(forms)


@pytest.mark.parametrize(
    ("key", "typed", "message"),
    [
        ("target", "0", "use a number from 1 to 1,000,000"),
        ("target", "1000001", "out of range"),
        ("target", "1..99999999999", "out of range"),
        pytest.param("target", "9" * 5000, "out of range", id="5,000 digits"),
        pytest.param("target", "1," * 20_000, "at most 10,000 items", id="a long list"),
        pytest.param("target", "1" * 300_000, "over 200,000 characters", id="a long value"),
        ("target", "150..60", "write 60..150"),
        ("target", "60-150", "a range such as 60..150"),
        ("target", "1,000", 'for one number write "1000"'),
        ("target", "1.5", "not a whole number"),
        ("target", "", "not a whole number"),
        ("divisors", "1..99999999999", "the most is 1,000"),
        ("divisors", "1001", r"write \[1001\]"),
        ("divisors", "0,1", "out of range"),
        ("divisors", "-3", "out of range"),
        ("divisors", "2,3,2", "2 is in the list more than once"),
        ("divisors", "[]", "the list is empty"),
        ("divisors", [], "the list is empty"),
        ("rounds", "1001", "from 1 to 1,000"),
        ("rounds", "3..5", "write one number"),
        ("shifts", "37", "from 0 to 36"),
        ("patience", "0", "from 1 to 10,000"),
    ],
)
def test_a_wrong_value_is_refused_with_its_option_and_a_hint(key, typed, message):
    with pytest.raises(ValueError, match=f"^option {key}: .*{message}") as refusal:
        setting(key, typed)
    assert len(str(refusal.value)) < 200


def test_a_key_matches_in_any_letter_case_and_a_wrong_one_names_the_nearest():
    game = load_game("remainder")
    assert parse_option(game, "TARGET", "5") == ("target", 5)
    with pytest.raises(ValueError, match='did you mean "divisors"'):
        parse_option(game, "divisor", "5")
    with pytest.raises(ValueError, match="its options are target, divisors"):
        parse_option(game, "x", "5")


def test_a_list_of_targets_is_taken_in_turn_and_again():
    assert targets("80,60,70", 5) == [80, 60, 70, 80, 60]


def test_a_range_of_targets_includes_both_ends():
    assert set(targets("60..63", 60)) == {60, 61, 62, 63}


@given(st.sampled_from(list(GAMES)), st.text() | st.text("0123456789.,[]- ") | st.lists(st.text("0123456789")))
def test_any_text_is_refused_or_gives_json_that_is_shown_as_it_can_be_typed(key, typed):
    parsed = None
    with contextlib.suppress(ValueError):
        parsed = setting(key, typed)
    if parsed is not None:
        assert json.loads(json.dumps(parsed)) == parsed
        assert setting(key, load_game(GAMES[key]).options[key].show(parsed)) == parsed
