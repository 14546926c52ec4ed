"""A bot's `params`: in the file, in its version, and on their way to the bot."""

import json
from dataclasses import replace

import pytest

from arena.entries.snapshot import take_snapshot
from arena.errors import SettingError

ECHO = """
import sys
from arena.bot import run
values = lambda view: [view.param("depth", 1), view.param("rate", 1), view.param("bold", False), view.param("x", "y")]
run(lambda view: f"{view.legal[0]} {values(view)} {sys.argv[1:]}")
"""


def test_params_change_the_version_in_any_order_but_not_the_build(load, root):
    [entry] = load("game: remainder\nbots: {path: bots/alice.py, params: {b: 007, a: no}}").entries
    assert entry.params == (("b", "007"), ("a", "no"))
    own, swapped, none = (take_snapshot(replace(entry, params=p), root) for p in (entry.params, entry.params[::-1], ()))
    assert own.version == swapped.version != none.version == none.source_hash
    assert own.home == none.home


@pytest.mark.parametrize(
    ("params", "words"),
    [
        ("[a]", "`NAME: value` lines"),
        ("{a: [1]}", "one name and one value"),
        ("{a: 1, a: 2}", "twice"),
        ('{a: "1\\ngo 5"}', "must be one line"),
    ],
)
def test_params_that_cannot_be_sent_are_refused(load, params, words):
    with pytest.raises(SettingError, match=words):
        load(f"game: remainder\nbots: {{path: bots/alice.py, params: {params}}}")


def test_a_bot_gets_them_as_lines_and_in_its_args_and_a_replay_shows_the_lines(arena, tmp_path):
    (tmp_path / "echo.py").write_text(ECHO)
    bot = "{path: echo.py, params: {depth: 3, rate: 0.5, bold: yes}, args: ['-d{depth}', '{other}', '{}']}"
    (tmp_path / "cup.yaml").write_text(
        f"game: remainder\nrounds: 1\nlimits: {{time: 9+1}}\nbots: [{bot}, builtin:random]"
    )
    arena("tournament", "cup.yaml")
    record = json.loads(arena("games", "cup.yaml", "--format", "jsonl").stdout.splitlines()[0])
    seat = [one["bot"] for one in record["players"]].index("echo")
    assert record["moves"][seat]["comment"] == "[3, 0.5, True, 'y'] ['-d3', '{other}', '{}']"
    sent = arena("replay", "cup.yaml", record["id"], "--input", seat).stdout
    assert "limit increment 1000\nparam depth 3\nparam rate 0.5\nparam bold yes\nstart\n" in sent
