"""`limits.cores`: a bot has that many, and is charged the time that it kept them for."""

import json
import os

import pytest

from arena.config import model
from arena.entries.entry import Entry
from arena.hosting.cores import allowed_cores
from tests.hosting.hosted import forfeits

COUNTS = "import os\nfrom arena.bot import run\nrun(lambda view: f'{view.legal[0]} {len(os.sched_getaffinity(0))}')"
THINKS = """
import hashlib, sys, threading, time
from arena.bot import run

def think():
    while time.thread_time() < float(sys.argv[2]):
        hashlib.sha256(bytes(100_000))
    done.wait()

def choose(view):
    global done
    done = threading.Barrier(int(sys.argv[1]) + 1)
    for _ in range(int(sys.argv[1])):
        threading.Thread(target=think).start()
    done.wait()
    return view.legal[0]

run(choose)
"""


@pytest.mark.parametrize(
    ("cores", "threads", "seconds", "reason"),
    [(1, 2, 0.3, "timeout"), (2, 2, 0.3, None), (2, 1, 0.7, "timeout"), (2, 4, 0.35, "timeout")],
)
def test_each_core_gives_the_time_once_and_one_thread_gains_nothing(hosted, tmp_path, cores, threads, seconds, reason):
    (tmp_path / "bot.py").write_text(THINKS)
    games = hosted(move=0.5, cores=cores, options={"divisors": [3, 7]})
    assert forfeits(games.play(Entry("bot", tmp_path / "bot.py", args=(str(threads), str(seconds))))) == [reason, None]


def test_auto_leaves_each_game_the_cores_of_its_greediest_bot(load, monkeypatch):
    monkeypatch.setattr(model, "usable_cores", lambda: 8)
    config = load("game: remainder\nlimits: {cores: 2}\nbots: [{path: bots/bob.py, limits: {cores: 3}}]\nworkers: 5")
    assert [config.with_workers(flag).worker_count for flag in (None, 0, 7)] == [5, 2, 7]


def test_each_bot_runs_on_its_own_number_of_cores_and_too_many_are_refused(arena, tmp_path, need):
    need(hasattr(os, "sched_setaffinity") and allowed_cores() > 1, "a second core")
    (tmp_path / "one.py").write_text(COUNTS)
    file = "game: remainder\nrounds: 1\nbots: [one.py, {name: two, path: one.py, limits: {cores: %d}}]"
    (tmp_path / "cup.yaml").write_text(file % 2)
    arena("tournament", "cup.yaml")
    record = json.loads(arena("games", "cup.yaml", "--format", "jsonl").stdout.splitlines()[0])
    seen = {record["players"][move["seat"]]["bot"]: move["comment"] for move in record["moves"]}
    assert seen == {"one": "1", "two": "2"}
    (tmp_path / "cup.yaml").write_text(file % min(256, allowed_cores() + 1))
    assert "limits.cores is" in arena("tournament", "cup.yaml", code=2).stderr
