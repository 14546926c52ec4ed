import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from arena.authoring.starters.project import DEMO_FILE
from arena.config.championship import load_championship
from arena.config.load import load_config
from arena.config.schema import SCHEMA_FILE, make_schema

EXAMPLES = sorted((Path(__file__).parents[2] / "tournaments").glob("*.yaml"))
EDITOR = Draft202012Validator(json.loads(SCHEMA_FILE.read_text()))


def test_the_shipped_schema_is_the_models():
    assert SCHEMA_FILE.read_text() == make_schema(), "run: python -m arena.config.schema"
    Draft202012Validator.check_schema(EDITOR.schema)


@pytest.mark.parametrize("example", [*EXAMPLES, DEMO_FILE], ids=lambda path: path.name)
def test_it_accepts_the_examples(example):
    EDITOR.validate(yaml.safe_load(example.read_text()))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_the_examples_load_with_no_warning(example):
    championship = load_championship(example)
    for config in championship.load_tournaments() if championship else [load_config(example)]:
        assert (len(config.entries) >= 3, config.warnings) == (True, ())


def test_it_accepts_a_bot_with_keys_of_its_own():
    EDITOR.validate({"game": "modulo", "bots": [{"name": 7, "command": "ruby x.rb", "args": ["--depth", 9]}]})


def test_it_accepts_a_source_and_marks_a_tournaments_key_in_a_championship():
    EDITOR.validate({"game": "modulo", "bots": [{"from": "league.yaml", "top": 8}]})
    assert not EDITOR.is_valid({"tournaments": ["a.yaml"], "rounds": 3})
    assert not EDITOR.is_valid({"game": "modulo"})


@pytest.mark.parametrize(
    "wrong", [{"round": 3}, {"rounds": 0}, {"format": "ladder"}, {"limits": {"clock": 1}}, {"bots": [{"file": "a"}]}]
)
def test_it_marks_a_mistake(wrong):
    assert not EDITOR.is_valid({"game": "modulo", "bots": []} | wrong)
