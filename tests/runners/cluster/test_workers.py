"""Workers that come and go, and workers that must not be used."""

import shutil
from collections import Counter
from itertools import takewhile

import pytest

from arena.errors import MachineError
from arena.hosting.guards import find_guards
from tests.runners.cluster.clusters import C_BOT, NO_ARENA, PICK, Listener, forfeits, step_until
from tests.tournament.cups import Cup, all_gone, dice
from tests.waiting import wait_for

NO_LANDLOCK = "from arena.sandbox import landlock; landlock.version = lambda: 0"


@pytest.fixture(autouse=True)
def no_workers_left(cluster):
    yield
    for worker in cluster.nodes[1:]:
        worker.kill()
    wait_for(lambda: cluster.scheduler.log.count("Remove worker") >= cluster.scheduler.log.count("Register worker"))


def install_pick(folder, more=""):
    """The game as an installed package. Return code that finds it."""
    about = folder / "pick-1.0.dist-info"
    about.mkdir(parents=True)
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: pick\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text("[arena.games]\npick = pick:Pick\n")
    (folder / "pick.py").write_text(PICK.read_text() + more)
    return f"import sys; sys.path.append({str(folder)!r})\n"


def test_workers_join_and_are_killed_and_each_game_is_stored_once(cluster, tmp_path, monkeypatch):
    """Kept processes make sure that there are bots to outlive a worker."""
    monkeypatch.setattr("arena.runners.cluster.runner.MAX_PENDING_GAMES", 12)
    monkeypatch.setattr("arena.tournament.coordinator._SAVE_SECONDS", 0)
    whole, cup = (Cup(tmp_path / name, rounds=30, reuse=True) for name in ("whole", "cup"))
    first, listener = cluster.worker(), Listener()
    whole.run()
    with cluster.coordinator(cup, listener) as coordinator:
        runner = coordinator._runner
        # The only worker dies, and its nanny starts another.
        step_until(coordinator, lambda: listener.played and first.bots())
        processes = first.running("arena.runners.worker")
        killed = first.running("fork_server_main") + processes
        processes[0].parent().kill()
        wait_for(lambda: all_gone(killed))
        before = len(listener.played)
        step_until(coordinator, lambda: len(listener.played) > before and first.bots())
        # With its nanny, while it holds batches that another worker may take.
        late = cluster.worker("--name", "late").wait_until_joined()
        wait_for(lambda: runner._listen(0) or [worker.ready for worker in runner._registry.usable] == [True, True])
        killed = first.descendants()
        step_until(coordinator, late.bots)
        first.process.kill()
        wait_for(lambda: all_gone(killed) and not first.workspaces())
        coordinator.play()
    assert Counter(setup.id for setup in listener.played) == Counter(whole.games().keys())
    assert cup.games() == whole.games()
    assert any("has left" in note for note in listener.notes)
    assert any('The worker "late" at tcp://127.0.0.1:' in note for note in listener.notes)


def test_unusable_workers_are_named_and_cost_no_bot_anything(cluster, tmp_path, need, monkeypatch):
    need(shutil.which("gcc"), "gcc")
    need(find_guards("auto").complete, "the sandbox")
    same, changed = install_pick(tmp_path / "same"), install_pick(tmp_path / "changed", "NUMBERS.pop()\n")
    unusable = {
        "old": ({"site": "import arena; arena.__version__ = '0.1'"}, "it has another version: Arena 0.1 "),
        "moved": ({"site": "import sys; sys.modules['arena.runners'] = None"}, "it has no Arena, or another version"),
        "bare": ({"site": NO_ARENA}, "it has no Arena"),
        "open": ({"site": NO_LANDLOCK}, "the sandbox is required, but this machine has no Landlock"),
        "changed": ({"site": changed}, "a worker has another version of the game pick"),
        "toolless": (
            {"site": same, "env": {"PATH": ""}},
            'the bot "c" starts on another machine, but here it needs gcc',
        ),
    }
    for worker in [cluster.worker("--name", name, "--no-nanny", **how) for name, (how, _) in unusable.items()]:
        worker.wait_until_joined()
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "same"), prepend=":")
    cup = Cup(tmp_path, game="pick", sandbox="required", bots=[*dice("ab"), {"name": "c", "path": str(C_BOT)}])
    with cup.running("--cluster", cluster.address) as run:
        stderr = "".join(takewhile(lambda line: "no usable worker. Waiting" not in line, run.stderr))
        cluster.worker()
        assert run.wait() == 0, run.stderr.read()
    for name, (_, reason) in unusable.items():
        (line,) = [line for line in stderr.splitlines() if f'the worker "{name}" at tcp://127.0.0.1:' in line]
        assert f"is not used: {reason}" in line
    assert (cup.count(), forfeits(cup), cup.metadata.excluded, cup.metadata.missing_guards) == (6, [], (), ())


def test_a_weaker_worker_plays_only_where_the_file_allows_and_the_reports_say_so(cluster, tmp_path, monkeypatch):
    cluster.worker(site=NO_LANDLOCK).wait_until_joined()
    cup = Cup(tmp_path)
    cup.run()
    (warning,) = cluster.play(cup.change(rounds=2)).warnings
    assert "on the worker tcp://127.0.0.1:" in warning
    assert "no Landlock" in warning
    assert ("Landlock" in cup.metadata.missing_guards, "Landlock" in cup.metadata.guards) == (True, False)
    monkeypatch.setattr("arena.runners.cluster.registry.UNUSABLE_TIMEOUT", 0)
    with pytest.raises(MachineError, match=r"no worker of the cluster can be used.*\n  worker tcp.*no Landlock"):
        cluster.play(cup.change(rounds=3, sandbox="required"))
    assert cup.count() == 12
