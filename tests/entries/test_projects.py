"""A class's folder of projects plays whole, each as it would for its author."""

import json
import os
import resource
import shutil
import subprocess
import sys

import pytest

from arena.hosting.guards import find_guards
from tests.entries.projects import PROJECTS_BY_TOOL, hand_in, projects_for

CUP = """\
game: remainder
options: {target: 50, divisors: [3, 7]}
format: gauntlet
challengers: random
rounds: 1
sandbox: required
limits: {move: 10s}
bots: [builtin:random, class/*]
"""


def small_stack():
    resource.setrlimit(resource.RLIMIT_STACK, (8 * 2**20, 8 * 2**20))


@pytest.mark.parametrize("tool", PROJECTS_BY_TOOL)
def test_every_project_plays_its_own_main_file_with_no_forfeit(arena, tmp_path, need, tool):
    need(shutil.which(tool), tool)
    need(find_guards("auto").complete, "the full sandbox")
    projects = projects_for(tool, tmp_path / "jar")
    hand_in(tmp_path / "class", projects)
    (tmp_path / "cup.yaml").write_text(CUP)
    # A compiled bot's stack owes nothing even to a hard limit of the organiser's shell.
    limit = small_stack if tool in ("g++", "rustc", "javac") else None
    command = [sys.executable, "-m", "arena", "tournament", "cup.yaml"]
    told = subprocess.run(
        command, cwd=tmp_path, env=os.environ, capture_output=True, text=True, preexec_fn=limit
    ).stderr
    board = json.loads((tmp_path / "reports/cup/leaderboard.json").read_text())
    assert board["excluded"] == [], told
    games = [json.loads(line) for line in arena("games", "cup.yaml", "--format", "jsonl").stdout.splitlines()]
    assert [player["forfeit"] for game in games for player in game["players"] if player["forfeit"]] == []
    comments = {(game["players"][move["seat"]]["bot"], move.get("comment")) for game in games for move in game["moves"]}
    assert {bot: comment for bot, comment in comments if bot != "random" and comment != "ok"} == {}
    assert len(board["standings"]) == len(projects) + 1
