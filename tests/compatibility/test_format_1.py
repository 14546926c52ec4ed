"""The store that release 1.0.0 wrote for `format-1/cup.yaml`. Never write it anew."""

import json
import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def copy(tmp_path):
    shutil.copytree(Path(__file__).with_name("format-1"), tmp_path, dirs_exist_ok=True)


def games(arena):
    return [json.loads(line) for line in arena("games", "out", "--format", "jsonl").stdout.splitlines()]


def test_it_opens_and_every_game_replays(arena, tmp_path):
    report = json.loads(arena("report", "out", "--format", "json").stdout)
    assert (report["format"], report["planned"], report["complete"]) == ("swiss", 4, True)
    assert sorted(row["bot"] for row in report["standings"]) == ["ann", "bob", "parrot"]
    assert [len(report[key]) for key in ("excluded", "redos", "raised_limits")] == [1, 1, 1]
    stored = [json.loads(line) for line in (tmp_path / "games.jsonl").read_text().splitlines()]
    assert games(arena) == stored
    for game in stored:
        arena("replay", "out", game["id"])


def test_its_games_are_redone_with_the_same_draws(arena):
    def draws():
        """Some games were played before the limit on memory was raised."""
        sent = [arena("replay", "out", game["id"], "--input", 0).stdout for game in games(arena)]
        return sorted(lines.replace("limit memory 512", "limit memory 1024") for lines in sent)

    ids, before = {game["id"] for game in games(arena)}, draws()
    arena("tournament", "cup.yaml")
    assert {game["id"] for game in games(arena)} == ids
    arena("tournament", "cup.yaml", "--redo", "ann", "--redo", "bob")
    assert not ids & {game["id"] for game in games(arena)}
    assert draws() == before
