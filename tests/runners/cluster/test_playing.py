"""Tournaments on a working cluster: a scheduler and one worker."""

import os
import shutil
import signal
from itertools import count
from pathlib import Path

import psutil
import pytest

from arena.errors import GameError, MachineError
from arena.games.stored_rules import cached_game_file
from arena.hosting.guards import find_guards
from arena.runners.job import Job
from arena.tournament.seeds import Seeds
from tests.entries import projects
from tests.entries.projects import LUA, PY, write
from tests.games.folders.picks import picks
from tests.runners.cluster.clusters import C_BOT, PICK, Listener, forfeits, step_until
from tests.runners.test_retention import submit
from tests.tournament.cups import Cup, all_gone, bot, dice
from tests.waiting import wait_for

FORMATS = {
    "round-robin": {"game": "twoormore", "players": 3, "options": {"patience": 1}, "seed": 7**30},
    "gauntlet": {"challengers": ["a"], "reuse": True},
    "swiss": {"rounds": 2, "game": "modulo"},
    "knockout": {},
    "adaptive": {"games": 24, "rounds": None},
}

SLEEPY = {"bots": [bot(name, "dozer.py") for name in "ab"], "limits": {"move": "2 min"}}
SLOW_SHUTDOWN = """
import sys
if "arena.runners.worker" in sys.orig_argv[-1]:
    from arena.runners import failures
    failures.SHUTDOWN_SECONDS *= 100
"""


@pytest.fixture(scope="module", autouse=True)
def worker(cluster):
    return cluster.worker(site=SLOW_SHUTDOWN).wait_until_joined()


def pick_with(folder, old, new):
    (folder / "pick.py").write_text(PICK.read_text().replace(old, new))
    return Cup(folder, game="./pick.py", rounds=3)


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_plays_the_games_of_a_local_run(cluster, tmp_path, format):
    keys = {"format": format, "bots": dice("abcd"), **FORMATS[format]}
    here, there = Cup(tmp_path / "here", **keys), Cup(tmp_path / "there", **keys)
    here.run()
    assert cluster.play(there).warnings == []
    assert there.games() == here.games() != {}
    assert there.metadata == here.metadata


def test_a_tournament_is_begun_one_way_and_finished_the_other(cluster, tmp_path):
    whole, cup = Cup(tmp_path / "whole", rounds=6), Cup(tmp_path / "parts", rounds=2)
    whole.run()
    parts = [cup.run(), cluster.play(cup.change(rounds=4)).played, cup.change(rounds=6).run()]
    assert [len(part) for part in parts] == [12, 12, 12]
    assert cup.games() == whole.games()


def test_a_bot_goes_to_the_worker_once_and_is_built_there(cluster, worker, tmp_path, need, monkeypatch):
    from distributed import Client

    need(shutil.which("gcc"), "gcc")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    padding, sent, submit = os.urandom(100_000), [], Client.submit
    (tmp_path / "heavy").mkdir()
    (tmp_path / "heavy" / "ballast.bin").write_bytes(padding)
    shutil.copy(C_BOT, tmp_path / "heavy" / "main.c")
    monkeypatch.setattr(Client, "submit", lambda *words, **keys: sent.append(words[2]) or submit(*words, **keys))
    cup = Cup(tmp_path, bots=[{"name": name, "path": "heavy"} for name in ("one", "twin")], rounds=20)
    cluster.play(cup)
    assert (cup.count(), forfeits(cup)) == (40, [])
    assert sum(len(task) > len(padding) for task in sent) == 1
    assert list(worker.folder.glob("cache/arena/builds/*/bot"))
    assert not (tmp_path / "cache").exists()


def test_faulty_bots_are_treated_as_in_a_local_run(cluster, tmp_path):
    (tmp_path / "broken.py").write_text("def (")
    (tmp_path / "secret").write_text("the answers")
    (tmp_path / "spy.py").write_text(f"open({str(tmp_path / 'secret')!r})\n{Path(bot('')['path']).read_text()}")
    broken = [{"name": "alien", "command": ["no-such-interpreter"]}, "broken.py", "spy.py"]
    faulty = [bot("dozer", "dozer.py"), bot("parrot", "parrot.py")]
    cup = Cup(tmp_path, bots=[*broken, *faulty], options={"target": 77}, limits={"move": "200ms"})
    assert cluster.play(cup).warnings == []
    sandboxed = find_guards("auto").landlock
    assert [(out.bot, out.reason.split(".")[0]) for out in cup.metadata.excluded] == [
        ("alien", "needs no-such-interpreter, which is not installed"),
        ("broken", "has a syntax error"),
        *[("spy", "crashes before it says ready")] * bool(sandboxed),
    ]
    assert "timeout" in {forfeit.reason for forfeit in forfeits(cup)}
    assert "dozer forfeits (timeout)" in (cup.output / "arena.log").read_text()


def test_the_coordinator_needs_no_sandbox_of_its_own(cluster, tmp_path, need, monkeypatch):
    need(find_guards("auto").complete, "the sandbox")
    monkeypatch.setattr("arena.sandbox.landlock.version", lambda: 0)
    (tmp_path / "marker.py").write_text(f"open({str(tmp_path / 'mark')!r}, 'w')")
    cup = Cup(tmp_path, sandbox="required", bots=[*dice("ab"), "marker.py"])
    assert cluster.play(cup).warnings == []
    assert (cup.count(), cup.metadata.missing_guards, "Landlock" in cup.metadata.guards) == (2, (), True)
    assert not (tmp_path / "mark").exists()


def test_a_game_file_travels_to_the_workers(cluster, tmp_path):
    cup = pick_with(tmp_path, '"3"]', '"3", "4"]')
    coordinator = cluster.coordinator(cup, Listener())
    (tmp_path / "pick.py").unlink()
    with coordinator:
        coordinator.play()
    assert {move.move for record in cup.records() for move in record.moves} == {"1", "2", "3", "4"}
    assert cached_game_file(cup.metadata.game_spec, cup.metadata.game_version)


def test_a_game_folder_travels_to_the_workers(cluster, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    picks(tmp_path / "picks")
    cup = Cup(tmp_path, game="picks/", bots=["builtin:first", "builtin:random"], rounds=2)
    coordinator = cluster.coordinator(cup, Listener())
    for name in ("engine", "maps"):
        shutil.rmtree(tmp_path / "picks" / name)
    with coordinator:
        shutil.rmtree(tmp_path / "cache/arena/games")
        coordinator.play()
    assert {seat.score for game in cup.records() for seat in game.players if seat.bot == "first"} == {1, 7}


def test_a_free_form_game_is_played_as_in_a_local_run(cluster, tmp_path, pytestconfig):
    keys = {"game": str(pytestconfig.rootpath / "examples/skirmish"), "options": {"turns": 3}, "rounds": 1}
    keys["seed"] = 7**30
    here, there = (Cup(tmp_path / name, bots=["builtin:hunter", "builtin:random"], **keys) for name in "ab")
    here.run()
    assert cluster.play(there).warnings == []
    assert there.games() == here.games()
    assert [len(game.moves) for game in there.records()] == [6, 6]


def test_a_bug_in_a_game_stops_the_run_with_its_traceback(cluster, tmp_path, arena):
    cup = pick_with(tmp_path, "int(moves[self.turn])", "1 // 0")
    stderr = arena("tournament", cup.path, "--cluster", cluster.address, code=3).stderr
    assert f'File "{tmp_path / "pick.py"}", line 21, in apply' in stderr
    assert stderr.splitlines()[-1].startswith("ZeroDivisionError: ")
    assert cup.count() == 0


def test_a_game_that_kills_its_process_is_not_tried_for_ever(cluster, tmp_path):
    cup = pick_with(tmp_path, "int(moves[self.turn])", "__import__('os')._exit(9)").change(bots=dice("ab"), rounds=1)
    with pytest.raises(MachineError, match=r"died \(exit status 9\) while playing game .* No bot is blamed"):
        cluster.play(cup)
    assert cup.count() == 0


def test_a_game_that_is_stuck_in_c_is_named(cluster, tmp_path):
    cup = pick_with(tmp_path, "int(moves[self.turn])", "ctypes.PyDLL(None).sleep(100)")
    impatient = (
        "import ctypes, sys\nif 'runners.worker' in sys.orig_argv[-1]:\n    from arena.runners import watchdog\n"
    )
    with (tmp_path / "pick.py").open("a") as game:
        game.write(f"{impatient}    watchdog.POLL_SECONDS, watchdog.MAX_POLLS = 0.1, 5\n")
    with pytest.raises(GameError, match=r"(?s)the game pick has a bug.*has not returned"):
        cluster.play(cup)


def test_a_worker_whose_files_are_deleted_gets_the_bots_again(cluster, worker, tmp_path):
    cup = Cup(tmp_path)
    with cluster.coordinator(cup, Listener()) as coordinator:
        for workspace in worker.workspaces():
            for path in workspace.glob("bots/*/built/bot"):
                path.unlink()
        coordinator.play()
    assert (cup.count(), forfeits(cup)) == (6, [])
    assert "was deleted during the run" in (cup.output / "arena.log").read_text()


def test_a_worker_removes_the_versions_that_a_league_has_replaced(cluster, worker, tmp_path):
    cup = Cup(tmp_path, bots=dice("ab"))
    with cluster.coordinator(cup, Listener()) as coordinator:
        for version in range(5):
            submit(coordinator, tmp_path / "pupil.py", version)
            coordinator.play()
        wait_for(lambda: sum(len(list(workspace.glob("bots/*"))) for workspace in worker.workspaces()) <= 3)
    assert (cup.count(), forfeits(cup)) == (6, [])


def test_pending_work_is_bounded(cluster, tmp_path, monkeypatch):
    from distributed import Client

    monkeypatch.setattr("arena.runners.cluster.runner.MAX_PENDING_GAMES", 30)
    cup, numbers, finished = Cup(tmp_path, bots=dice("ab")), count(1), []
    with cluster.coordinator(cup, Listener()) as coordinator, Client(cluster.address, set_as_default=False) as client:
        runner, config, taken = coordinator._runner, coordinator.config, []
        seeds, versions = Seeds(1, config.game, config.settings), (coordinator.snapshots["a"].version,) * 2
        endless = (taken.append(n) or Job(seeds.single("ab", round=n), versions, (True, True)) for n in numbers)
        for games in runner.play(endless):
            finished += [game.job.setup.round for game in games]
            assert len(taken) - len(finished) <= max(30, 3 * runner.workers)
            if len(finished) > 150:
                break
        wait_for(lambda: len(client.who_has()) <= 1)
    assert len(set(finished)) == len(finished)


def test_a_bot_that_is_killed_just_before_its_process_does_not_forfeit(cluster, worker, tmp_path):
    cup = Cup(tmp_path, **SLEEPY, options={"target": 77})
    with cluster.coordinator(cup, Listener()) as coordinator:
        sleepers = step_until(coordinator, worker.sleepers)
        processes = [sleeper.parent().parent() for sleeper in sleepers]
        for sleeper, process in zip(sleepers, processes, strict=True):
            sleeper.kill()
            wait_for(lambda pid=sleeper.pid: not psutil.pid_exists(pid))
            process.kill()
        step_until(coordinator, lambda: "a process died (signal 9)" in (cup.output / "arena.log").read_text())
    assert cup.count() == 0


def test_a_worker_that_has_lost_the_bots_gets_a_new_session(cluster, tmp_path):
    """As when it is restarted under the same address before the coordinator has seen it leave."""
    from distributed import Client

    cup = Cup(tmp_path)
    with cluster.coordinator(cup, Listener()) as coordinator, Client(cluster.address, set_as_default=False) as client:
        client.submit(exec, "import arena.runners.cluster.tasks as t; t._sessions.clear()", pure=False).result()
        coordinator.play()
    assert (cup.count(), forfeits(cup)) == (6, [])
    assert "gets a new session" in (cup.output / "arena.log").read_text()


def test_finished_games_do_not_wait_for_a_long_one_in_their_batch(cluster, tmp_path):
    cup = Cup(tmp_path, **SLEEPY, options={"target": [50, 77]}, rounds=2)
    with cluster.coordinator(cup, Listener()) as coordinator:
        coordinator._runner._batch_size = 1000
        step_until(coordinator, lambda: cup.count() == 2)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill"])
def test_a_stopped_run_keeps_its_finished_games_and_leaves_nothing_on_the_worker(cluster, worker, tmp_path, how):
    cup = Cup(tmp_path, **SLEEPY, options={"target": [50, 77]}, rounds=2)
    with cup.running("--cluster", cluster.address) as run:
        wait_for(lambda: cup.count() == 2)
        playing = wait_for(worker.sleepers) + worker.running("arena.runners.worker")
        os.killpg(run.pid, how)
        stderr = run.communicate()[1]
    if how == signal.SIGINT:
        again = f"arena tournament {cup.path} --cluster {cluster.address}"
        assert stderr.endswith(f"Interrupted. 2 of 4 games are stored. To continue, run: {again}\n")
        assert run.returncode == 130
    wait_for(lambda: all_gone(playing) and not worker.workspaces())
    assert (cup.count(), forfeits(cup)) == (2, [])


def test_a_files_language_and_a_bots_grants_hold_on_a_worker(cluster, tmp_path, need):
    need(shutil.which("lua5.4"), "lua5.4")
    says = "os.environ['WORD'] + open('weights').read()"
    write(tmp_path, {"moon.lua": LUA, "granted/main.py": projects.bot(PY, says, "import os"), "data/weights": "k"})
    bots = ["moon.lua", {"path": "granted", "env": {"WORD": "o"}, "read": ["data/weights"]}]
    cup = Cup(tmp_path, bots=bots, languages={".lua": {"run": ["lua5.4", "{main}"]}})
    cluster.play(cup)
    assert {(move.seat, move.comment) for record in cup.records() for move in record.moves} == {(0, "ok"), (1, "ok")}
