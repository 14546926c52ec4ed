"""The store that release 1.0.0 wrote for `format-1/cup.yaml`. Never write it anew."""

import json
import shutil
from pathlib import Path

import pytest

from tests.compatibility.driving import Arena, for_each
from tests.compatibility.fixtures import assert_kept


@pytest.fixture
def arena(tmp_path, warm):
    return Arena(shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "copy"), warm)


def sent_to_first_seats(arena):
    """By game. Some were played before the limit on memory was raised."""
    ids = [game["id"] for game in arena.games("out")]
    return for_each(ids, lambda id: arena("replay", "out", id, "--input", 0).replace("memory 512", "memory 1024"))


def test_it_opens_with_its_history_and_its_records_whole(arena):
    report = arena.report("out")
    assert (report["format"], report["planned"], report["complete"]) == ("swiss", 4, True)
    assert sorted(row["bot"] for row in report["standings"]) == ["ann", "bob", "parrot"]
    assert [len(report[key]) for key in ("excluded", "redos", "raised_limits")] == [1, 1, 1]
    stored = [json.loads(line) for line in (arena.folder / "games.jsonl").read_text().splitlines()]
    assert_kept(stored, arena.games("out"))


def test_its_games_replay_and_are_redone_with_the_same_draws(arena):
    before = sent_to_first_seats(arena)
    arena("tournament", "cup.yaml", "--redo", "ann", "--redo", "bob")
    after = sent_to_first_seats(arena)
    assert not before.keys() & after.keys()
    assert sorted(after.values()) == sorted(before.values())
