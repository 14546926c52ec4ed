"""Files as people save and type them, and files that are too much."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.errors import SettingError

CLEAN = """\
name: "Zoë, #1: the cup"
game: remainder
options:
  divisors: [2, 3, 5]
bots:
  - bots/alice.py
  - name: 'deep'
    path: "bots/bob.py"
    args: [--depth, 9]
format: round-robin
rounds: 12
limits:
  move: 250 ms  # a comment
disqualified: [deep]
"""

TYPED = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "tabs after colons": lambda text: re.sub(r"(?m)^(\W*\w+): ", r"\1:\t", text),
    "curly quotes": lambda text: re.sub(r"'(.*)'", r"‘\1’", re.sub(r'"(.*)"', r"“\1”", text)),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "long dashes": lambda text: re.sub(r"(?m)^(\s+)-(?=\s)", r"\1–", text),
    "letter case": lambda text: (
        text.replace("round", "Round").replace("move", "MOVE").replace("remainder", "Remainder")
    ),
    "spaces for dashes": lambda text: text.replace("-robin", " robin"),
    "quoted numbers": lambda text: text.replace("12", '"12"').replace("3,", "'3',"),
    "empty values": lambda text: "\n---\n" + text + "\n\nseed:\nworkers: ~\nsandbox: ''\nchallengers: null\n",
    "one value for a list": lambda text: text.replace("[deep]", "deep").replace("[2, 3, 5]", "2,3,5"),
    "Windows paths": lambda text: text.replace("bots/", "bots\\"),
}
ONLY_ALONE = {
    "CR": lambda text: text.replace("\n", "\r"),
    "a tab for each level": lambda text: text.replace("  ", "\t"),
    "a tab for four spaces": lambda text: text.replace("    ", "\t"),
    "a tab after a dash": lambda text: text.replace("  - ", "-\t").replace("    ", "\t"),
    "anchors": lambda text: text.replace("'deep'", "&it deep").replace("[deep]", "[*it]"),
    "a merge": lambda text: text.replace("args: [--depth, 9]", "<<: {args: [--depth, 9], name: lost}"),
    "an invalid escape": lambda text: text.replace("bots/alice.py", '".\\bots\\..\\bots\\alice.py"'),
    "a Markdown fence": lambda text: f"```yaml\n{text}```\n",
    "zero-width marks": lambda text: text.replace("game", "\u200bgame\ufeff"),
}


def meaning(config):
    return {key: value for key, value in vars(config).items() if key != "file_warnings"}


@pytest.mark.parametrize("habit", [*TYPED, *ONLY_ALONE])
def test_each_habit_gives_the_clean_files_tournament(load, habit):
    typed = (TYPED | ONLY_ALONE)[habit](CLEAN)
    assert typed != CLEAN
    assert meaning(load(typed)) == meaning(load(CLEAN))


@given(st.sets(st.sampled_from(list(TYPED))), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]))
def test_any_mix_of_habits_and_encodings_gives_it_too(load, habits, codec):
    typed = CLEAN
    for habit in sorted(habits):
        typed = TYPED[habit](typed)
    assert meaning(load(typed.encode(codec))) == meaning(load(CLEAN))


def test_a_code_page_is_read_with_a_warning(load):
    assert "save it as UTF-8" in load(CLEAN.encode("cp1252")).warnings[0]


def test_json_is_read_too(load):
    name = 'é 🤖 "a\\b"'
    assert load(json.dumps({"game": "modulo", "bots": [], "name": name, "seed": None}, indent="\t")).name == name


def test_a_wide_space_is_kept_only_inside_a_name(load):
    assert load("game: modulo\nbots:\u3000[]\nname: 山田\u3000太郎").name == "山田\u3000太郎"


def test_quotes_within_a_value_stay_as_typed(load):
    assert load("game: remainder\nbots: []\nname: Bob’s “big” cup").name == "Bob’s “big” cup"


def test_a_glob_that_begins_with_a_star_needs_no_quotes(load):
    assert len(load("game: remainder\nbots:\n  - */*.py  # all").entries) == 2


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16"])
def test_an_error_has_its_line_however_the_file_was_saved(load, codec):
    with pytest.raises(SettingError, match=r"^cup.yaml:11: rounds"):
        load(CLEAN.replace("12", "many").replace("  ", "\t").replace("\n", "\r\n").encode(codec))


def test_tabs_that_fit_no_width_are_named_as_the_cause(load):
    with pytest.raises(SettingError, match=r"cup.yaml:5: .*indent with spaces only"):
        load("game: remainder\nbots: []\nlimits:\n   move: 1s\n\tgame: 9s")


NESTED_ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))
TOO_MUCH = {
    "larger than 1 MB": CLEAN + "#" * 1_000_000,
    "nested more than 20 deep": "game: " + "[" * 400_000 + "]" * 400_000,
    "aliases expanded it holds over 50,000 values": NESTED_ALIASES,
    "1 MB of text": f"a: &a {'x' * 9000}\nb: [{'*a, ' * 1000}]",
    "longer than 10,000 characters": "rounds: " + "9" * 900_000,
    "more than 100 problems": "".join(f"key{number}: 1\n" for number in range(20_000)),
    "control character": "PK\x03\x04",
}


@pytest.mark.parametrize("limit", TOO_MUCH)
def test_a_file_past_a_limit_is_refused_by_its_name(load, limit):
    with pytest.raises(SettingError, match=limit):
        load(TOO_MUCH[limit])


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(st.integers(0, len(CLEAN)), st.integers(0, 9), st.text("[]{}:-,&*!|>'\"“#%~/\\\t\n <é0", max_size=3))
    )
)
def test_a_damaged_file_gives_a_tournament_or_a_message_and_nothing_else(load, edits):
    text = CLEAN
    for start, length, new in edits[:3]:
        text = text[:start] + new + text[start + length :]
    with suppress(SettingError):
        assert load(text).game.name == "remainder"
