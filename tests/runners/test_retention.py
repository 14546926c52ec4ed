"""A league's disk and processes stay flat over many versions of a bot."""

import os
import shutil
import time

import pytest

from arena.entries.entry import Entry
from arena.entries.languages import STARTERS
from arena.folders import cache_folder
from arena.hosting import build_cache
from arena.hosting.retention import Sweeper
from arena.runners.run import open_run
from tests.hosting.hosted import PLAIN, forfeits, processes_in
from tests.tournament.cups import Cup, dice


def submit(coordinator, path, version):
    """Build a bot in the league's workspace and enter it, as the web server has it done."""
    path.write_text(f"{PLAIN.read_text()}# {version}\n")
    with open_run(coordinator.config, within=coordinator.context) as run:
        run.add({"pupil": Entry("pupil", path)})
        run.build()
    coordinator.enter("pupil", run.snapshots["pupil"])
    return run.snapshots["pupil"]


def test_replaced_versions_are_removed_and_can_come_back(tmp_path):
    cup = Cup(tmp_path, bots=dice("a"), reuse=True)
    with cup.coordinator(league=True) as coordinator:
        root = coordinator.context.root
        for version in (*range(7), 0):
            submit(coordinator, tmp_path / "pupil.py", version)
            coordinator.play()
            assert len(os.listdir(root / "bots")) <= 3
            assert len(processes_in(root)) <= 3
    assert [forfeits(record) for record in cup.records()] == [[None, None]] * 2


def test_a_version_stays_while_a_job_or_a_live_game_has_it(tmp_path):
    cup = Cup(tmp_path, bots=dice("a"), rounds=3)
    with cup.coordinator(league=True) as coordinator:
        live = submit(coordinator, tmp_path / "pupil.py", "live")
        with open_run(coordinator.config, within=coordinator.context) as run:
            run.add({"pupil": live})
            for version in range(4):
                submit(coordinator, tmp_path / "pupil.py", version)
                coordinator.step()
            coordinator.play()
            assert (live.built / "bot").exists()
    assert [forfeits(record) for record in cup.records()] == [[None, None]] * 6


def test_a_removed_version_leaves_the_build_cache_too(hosted, root, need, tmp_path, monkeypatch):
    need(shutil.which("gcc"), "gcc")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    sweeper = Sweeper(root)
    sweeper.note_entered(hosted().admit(Entry("c", STARTERS / "starter.c")).home)
    assert os.listdir(cache_folder() / "builds")
    sweeper.sweep([])
    assert os.listdir(root / "bots") == os.listdir(cache_folder() / "builds") == []


@pytest.mark.parametrize(("limit", "most"), [("MAX_BUILDS", 2), ("MAX_BYTES", 25)])
def test_the_build_cache_keeps_the_latest_builds_within_its_limits(tmp_path, monkeypatch, limit, most):
    monkeypatch.setattr(build_cache, limit, most)
    (tmp_path / "out").mkdir()
    (tmp_path / "out/bot").write_bytes(bytes(10))
    for age, name in zip((4, 3, 2, 1), "abcd", strict=True):
        os.utime(tmp_path / "out", (time.time() - age,) * 2)
        build_cache.copy_to_cache(tmp_path / "out", tmp_path / "builds" / name)
    assert sorted(os.listdir(tmp_path / "builds")) == ["c", "d"]
