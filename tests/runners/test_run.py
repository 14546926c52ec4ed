"""What `open_run` gives a command, and what it leaves behind."""

from contextlib import suppress
from dataclasses import replace

import psutil
import pytest

from arena.config.single_game import default_config
from arena.entries.entry import Entry
from arena.entries.snapshot import pack
from arena.errors import SettingError
from arena.runners.job import Job
from arena.runners.observer import RunObserver
from arena.runners.run import open_run
from arena.tournament.seeds import Seeds
from tests.runners.cluster.clusters import PICK
from tests.tournament.cups import BOTS, all_gone

DICE = Entry("dice", BOTS / "dice.py")


class Progress(RunObserver):
    def __init__(self):
        self.calls = []

    def admitting(self, done, total):
        self.calls.append((done, total))


def worker_processes():
    children = [child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE]
    return [child for child in children if "arena.runners.worker" in " ".join(child.cmdline())]


def play(run, runner, rounds):
    """The records of the bot `dice` against itself."""
    seeds, versions = Seeds(1, run.config.game, run.config.settings), (run.snapshots["dice"].version,) * 2
    jobs = [Job(seeds.single(["dice", "dice"], round), versions, (False, False)) for round in rounds]
    return [game.record() for games in runner.play(jobs) for game in games]


@pytest.mark.parametrize("on_workers", [False, True])
def test_each_bot_is_admitted_or_has_a_failure_and_copies_are_tried_once(tmp_path, on_workers):
    (tmp_path / "broken.py").write_text("def (")
    broken, progress = Entry("broken", tmp_path / "broken.py"), Progress()
    with open_run(default_config("remainder"), progress) as run:
        if on_workers:
            run.start_runner(max_workers=1)
        run.add({"one": DICE, "copy": DICE, "broken": broken, "broken copy": broken})
        run.admit()
        assert (list(run.snapshots), list(run.failures)) == (["one", "copy"], ["broken", "broken copy"])
        assert progress.calls == [(1, 2), (2, 2)]
        with pytest.raises(SettingError, match="broken cannot play: it has a syntax error"):
            run.check_all_can_play()
        run.add({"broken": pack(run.snapshots["one"])})
        run.remove("broken copy")
        run.check_all_can_play()
        assert run.snapshots["broken"].version == run.snapshots["one"].version


def test_leaving_by_an_exception_ends_the_workers_and_removes_the_workspace():
    with suppress(ZeroDivisionError), open_run(replace(default_config("remainder"), workers=2)) as run:
        runner = run.start_runner()
        run.add({"dice": DICE})
        run.admit()
        assert len(play(run, runner, [1, 2])) == 2
        workers = worker_processes()
        raise ZeroDivisionError
    assert len(workers) == 2
    assert all_gone(workers)
    assert not run.context.root.exists()


def test_a_run_within_another_shares_its_workspace_and_leaves_it_there():
    config = default_config("remainder")
    with open_run(config) as outer:
        with open_run(config, within=outer.context) as inner:
            inner.add({"dice": DICE})
            inner.admit()
        assert (inner.context.root, inner.context.guards) == (outer.context.root, outer.context.guards)
        runner = outer.start_runner(max_workers=1)
        outer.add(inner.snapshots)
        outer.admit()
        assert not any(seat.forfeit for seat in play(outer, runner, [1])[0].players)


def test_a_worker_that_replaces_a_killed_one_plays_the_game_file_as_it_was_before_an_edit(tmp_path):
    game = tmp_path / "pick.py"
    game.write_text(PICK.read_text())
    with open_run(default_config(str(game))) as run:
        runner = run.start_runner(max_workers=1)
        run.add({"dice": DICE})
        run.admit()
        before = play(run, runner, [1, 2, 3])
        game.write_text(PICK.read_text().replace('["1", "2", "3"]', '["7", "8", "9"]'))
        (killed,) = worker_processes()
        killed.kill()
        after = play(run, runner, [1, 2, 3])
        (replacement,) = worker_processes()
    assert replacement.pid != killed.pid
    assert [[move.move for move in record.moves] for record in after] == [
        [move.move for move in record.moves] for record in before
    ]
    assert {move.move for record in after for move in record.moves} <= {"1", "2", "3"}
