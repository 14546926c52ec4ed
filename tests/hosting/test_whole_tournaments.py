"""Every kind of bot at once, through the command."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
import yaml

from arena.authoring.starters.bots import starter_extensions
from arena.hosting.cores import usable_cores
from arena.hosting.workspace import Workspace
from tests.hosting.hosted import BOTS, processes_in
from tests.waiting import wait_for

REASONS = {
    "timeout": "sleeps spins stops_itself bare_move no_line_end unflushed never_reads",
    "illegal": "illegal no_word answers_twice",
    "crash": "raises segfaults dies_between_turns closes_output forks leaves_child child_computes",
    "output": "floods floods_one_line floods_errors litters fills_disk",
    "memory": "allocates allocates_shared threads",
}
EXPECTED = {bot: reason for reason, bots in REASONS.items() for bot in bots.split()}


def write_cup(folder, bots, **settings):
    cup = {"game": "remainder", "options": {"target": 1000, "divisors": "2..7"}, "rounds": 1, "output": "out"}
    (folder / "cup.yaml").write_text(yaml.safe_dump(cup | {"bots": list(map(str, bots))} | settings))
    (folder / "tmp").mkdir()
    return {"TMPDIR": str(folder / "tmp")}


def reasons_by_bot(arena):
    found = {}
    for line in arena("games", "out", "--format", "jsonl").stdout.splitlines():
        for seat in json.loads(line)["players"]:
            found.setdefault(seat["bot"], set()).update([seat["forfeit"]["reason"]] if seat["forfeit"] else [])
    return found


def test_under_overload_every_faulty_bot_forfeits_and_no_starter_does(arena, tmp_path, need, reuse):
    for tool in ("node", "gcc", "g++", "rustc", "javac", "go", "ruby"):
        need(shutil.which(tool), tool)
    starters = [f"starter-{suffix[1:]}" for suffix in starter_extensions()]
    files = [f"{name}{suffix}" for name, suffix in zip(starters, starter_extensions(), strict=True)]
    for file in files:
        arena("new", "remainder", file)
    environment = write_cup(
        tmp_path,
        [*files, *(BOTS / "faulty" / f"{bot}.py" for bot in EXPECTED)],
        format="gauntlet",
        challengers=[starters[0]],
        limits={"move": "1s", "memory": "100MB", "output": "2MB"},
        sandbox="required",
        workers=4 * min(2, usable_cores()),
        reuse=reuse,
    )
    arena("tournament", "cup.yaml", env=environment)
    assert reasons_by_bot(arena) == {name: set() for name in starters} | {bot: {why} for bot, why in EXPECTED.items()}
    assert processes_in(tmp_path / "tmp") == []
    assert os.listdir(tmp_path / "tmp") == []


def test_without_the_kernels_guards_it_plays_and_says_so(arena, tmp_path, reuse):
    expected = {"sleeps": "timeout", "raises": "crash", "leaves_child": "crash", "allocates": "memory"}
    bots = [BOTS / "honest/plain.py", *(BOTS / "faulty" / f"{bot}.py" for bot in expected)]
    limits = {"move": "2s", "memory": "64MB", "processes": 2}
    write_cup(tmp_path, bots, format="gauntlet", challengers=["plain"], limits=limits, reuse=reuse)
    command = [sys.executable, Path(__file__).with_name("without_guards.py"), "tournament", "cup.yaml"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    for lack in ("no Landlock", "no seccomp", "timed by the wall clock"):
        assert lack in done.stderr
    assert "wall clock" in (tmp_path / "out/index.html").read_text()
    assert reasons_by_bot(arena) == {"plain": set()} | {bot: {why} for bot, why in expected.items()}

    with (tmp_path / "cup.yaml").open("a") as cup:
        cup.write("sandbox: required\n")
    refused = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert refused.returncode == 2
    assert "the sandbox is required, but this machine has no Landlock and no seccomp" in refused.stderr


@pytest.mark.parametrize("victims", ["group", "everything"])
def test_sigkill_leaves_no_bot_and_no_temporary_file(tmp_path, monkeypatch, victims):
    bots = [BOTS / "faulty/spins.py", BOTS / "faulty/child_computes.py"]
    environment = write_cup(tmp_path, bots, limits={"move": "60s", "processes": 2}, workers=1)
    command = [sys.executable, "-m", "arena", "tournament", "cup.yaml", "--quiet"]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | environment, start_new_session=True) as run:
        wait_for(lambda: any(sum(bot.info["cpu_times"][:2]) > 0.2 for bot in processes_in(tmp_path / "tmp")))
        others = psutil.Process(run.pid).children(recursive=True) if victims == "everything" else []
        for process in others:
            process.suspend()
        os.killpg(run.pid, signal.SIGKILL)
        for process in reversed(others):
            process.kill()
    wait_for(lambda: not processes_in(tmp_path / "tmp"))
    if others:
        monkeypatch.setattr("tempfile.tempdir", environment["TMPDIR"])
        wait_for(lambda: Workspace().close() or not os.listdir(tmp_path / "tmp"))
    wait_for(lambda: not os.listdir(tmp_path / "tmp"))
