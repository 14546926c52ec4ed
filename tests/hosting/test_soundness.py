"""No bot forfeits, or is excluded, through the machine."""

import errno
import os
import shutil
import subprocess
import sys

import pytest

from arena.entries.entry import Entry
from arena.entries.languages import LANGUAGES, STARTERS
from arena.entries.snapshot import take_snapshot
from arena.errors import MachineError
from arena.folders import cache_folder, remove_tree
from arena.hosting.soundness import CONTENTS, PassingFailure, check_space, space_warning
from arena.referee.player import Greeting
from tests.hosting.hosted import BOTS, PLAIN, forfeits, honest
from tests.tournament.cups import Cup

WITH_DATA = Entry("reader", BOTS / "honest/with_data")
C_BOT = Entry("c", STARTERS / "starter.c")


def delete_files(folder, pattern="*"):
    files = [path for path in folder.rglob(pattern) if path.is_file()]
    assert files
    for path in files:
        path.unlink()


@pytest.mark.parametrize("pattern", ["*", "bot", "book.txt"])
def test_a_deleted_file_is_the_machines_fault_even_if_the_bot_would_play_on(hosted, root, pattern):
    games = hosted()
    assert forfeits(games.play(WITH_DATA)) == [None, None]
    delete_files(root, pattern)
    with pytest.raises(MachineError, match="was deleted during the run"):
        games.play(WITH_DATA)


def test_a_bot_whose_files_are_deleted_before_it_is_tried_is_not_excluded(hosted, root):
    snapshot = take_snapshot(WITH_DATA, root)
    delete_files(root / "bots")
    with pytest.raises(MachineError, match="was deleted during the run"):
        hosted().host.build(snapshot)


def test_a_cleaner_stops_a_tournament_with_nobody_blamed_and_it_can_go_on(tmp_path):
    cup = Cup(tmp_path, rounds=10)
    with cup.coordinator() as coordinator:
        coordinator.step()
        delete_files(coordinator.context.root)
        with pytest.raises(MachineError, match="cleaner of temporary files"):
            coordinator.play()
    cup.run()
    assert [forfeits(record) for record in cup.records()] == [[None, None]] * 60


def test_a_build_that_the_cache_has_lost_is_made_again(hosted, root, need, tmp_path, monkeypatch):
    need(shutil.which("gcc"), "gcc")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    remove_tree(hosted().admit(C_BOT).home)
    delete_files(cache_folder(), "bot")
    assert forfeits(hosted().play(C_BOT)) == [None, None]
    assert len(list(cache_folder().rglob("bot"))) == 1


@pytest.mark.parametrize("name", ["bot", CONTENTS])
def test_a_cached_build_that_is_cut_short_is_made_again(hosted, root, tmp_path, monkeypatch, name):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (tmp_path / "bot.x").write_text("")
    row = LANGUAGES[".sh"].changed({"build": ("sh", "-c", "echo whole > {out}/bot")}, "X", ())
    host, snapshot = hosted(sandbox="off").host, take_snapshot(Entry("bot", tmp_path / "bot.x"), root, {".x": row})
    host.build(snapshot)
    remove_tree(snapshot.built)
    for cut in {"bot", name}:
        next(cache_folder().rglob(cut)).write_bytes(b"")
    host.build(snapshot)
    assert (snapshot.built / "bot").read_text() == "whole\n"


def test_a_deleted_scratch_folder_is_the_machines_fault(hosted, root, tmp_path, need):
    write = "open(__import__('os').environ['TMPDIR'] + '/notes', 'a').write('x') and moves[0]"
    (tmp_path / "bot.py").write_text(PLAIN.read_text().replace("moves[0]", write))
    games = hosted()
    need(games.host.launcher.guards.landlock, "Landlock")

    def clean(_):
        for scratch in list((root / "scratch").iterdir()):
            remove_tree(scratch)

    with pytest.raises(PassingFailure, match=r"scratch.* was deleted during the run"):
        games.play(Entry("bot", tmp_path / "bot.py"), watch=clean)


@pytest.mark.parametrize("sandbox", ["auto", "off"])
def test_a_bot_that_tries_to_remove_its_scratch_folder_and_crashes_forfeits(hosted, tmp_path, sandbox):
    remove = "__import__('os').rmdir(__import__('os').environ['TMPDIR']) or 1 / 0"
    (tmp_path / "bot.py").write_text(PLAIN.read_text().replace("moves[0]", remove))
    assert forfeits(hosted(sandbox=sandbox).play(Entry("bot", tmp_path / "bot.py"))) == ["crash", None]


def test_a_bot_that_cannot_enter_its_deleted_folder_has_it_named(hosted):
    games = hosted()
    snapshot = games.admit(honest("plain"))
    player = games.host.player(snapshot)
    remove_tree(snapshot.files)
    with pytest.raises(MachineError, match=f"{snapshot.files} was deleted during the run"):
        player.greet(Greeting("remainder", 0, 2, 0, games.seeds.options(1), games.limits))


def test_a_quota_is_found_by_a_trial_write(root, monkeypatch):
    def over_quota(*_):
        raise OSError(errno.EDQUOT, os.strerror(errno.EDQUOT))

    monkeypatch.setattr(os, "posix_fallocate", over_quota)
    with pytest.raises(PassingFailure, match="quota exceeded"):
        check_space(root)


def test_the_warning_counts_every_bot_in_play(root):
    assert space_warning(root) is None
    assert "has only" in space_warning(root, bots=10**9)


def test_a_run_stops_when_its_results_are_deleted(tmp_path):
    with Cup(tmp_path).coordinator() as coordinator:
        next(tmp_path.rglob("results.db")).unlink()
        with pytest.raises(MachineError, match="was deleted, moved or replaced"):
            coordinator.play()


@pytest.mark.parametrize("failure", ["kill -9 $$", "echo No space left on device && exit 1"])
def test_a_compiler_that_is_killed_or_finds_the_disk_full_is_run_again(hosted, root, tmp_path, failure):
    (tmp_path / "bot.x").write_text("")
    # The first try leaves a mark, and fails.
    script = f"mkdir {tmp_path}/tried && {failure}; touch {{out}}/done"
    row = LANGUAGES[".sh"].changed({"build": ("sh", "-c", script)}, "X", ())
    snapshot = take_snapshot(Entry("bot", tmp_path / "bot.x"), root, {".x": row})
    hosted(sandbox="off").host.build(snapshot)
    assert (snapshot.built / "done").exists()


def test_an_interpreter_that_breaks_is_the_machines_fault(hosted, tmp_path, monkeypatch):
    shell = tmp_path / "shell"
    shutil.copy(shutil.which("bash"), shell)
    monkeypatch.setattr("arena.hosting.program.find_tool", lambda _: str(shell))
    games, entry = hosted(), Entry("sh", STARTERS / "starter.sh")
    greeting = Greeting("remainder", 0, 2, 0, games.seeds.options(1), games.limits)
    games.host.check_runtime(games.admit(entry), greeting)
    shell.write_bytes(b"half of an upgrade")
    with pytest.raises(MachineError, match="shell has stopped working"):
        games.host.check_runtime(games.admit(entry), greeting)


ON_A_SMALL_DISK = """
import os, sys, tempfile
from arena.entries.entry import Entry
from arena.errors import MachineError
from arena.hosting.workspace import Workspace
from tests.hosting.hosted import *

with Workspace() as workspace, tempfile.TemporaryFile() as filler:
    games = HostedGames(workspace.root, sandbox="auto", move=30)
    print(forfeits(games.play(faulty("fills_disk"), honest("takes_notes"))))
    os.posix_fallocate(filler.fileno(), 0, os.statvfs(workspace.root).f_bavail * 4096)
    try:
        games.play(honest("takes_notes"), honest("takes_notes"))
    except MachineError as error:
        print(error)
"""


@pytest.fixture
def with_mount():
    """Run Python with an empty file system of 16 MB over a folder, which no other process sees."""
    private = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*private, "true"], check=False).returncode:
        pytest.skip("this machine allows no user namespace")

    def run(folder, code, options="size=16m", **environment):
        script = f'mount -t tmpfs -o {options} test "$0" && exec "$1" -c "$2"'
        command = [*private, "sh", "-c", script, folder, sys.executable, code]
        done = subprocess.run(command, cwd=BOTS.parents[1], env=os.environ | environment, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    return run


def test_a_full_disk_is_the_machines_fault_unless_the_bot_filled_it(with_mount, tmp_path):
    filled_by_bot, filled_by_another = with_mount(tmp_path, ON_A_SMALL_DISK, TMPDIR=str(tmp_path)).splitlines()
    assert filled_by_bot == "['crash', None]"
    assert f"the disk that holds {tmp_path} is full" in filled_by_another


BESIDE_ANOTHERS_FILES = """
import os
from arena.errors import MachineError
from arena.hosting.workspace import Workspace
from tests.hosting.hosted import *

with Workspace() as workspace:
    games = HostedGames(workspace.root, sandbox="auto", move=30)
    with open(games.host.launcher.new_scratch() + "/held", "wb") as held:
        held.write(bytes(13 << 20))
    print(forfeits(games.play(faulty("raises"))))
    try:
        games.play(faulty("fills_disk"))
    except MachineError as error:
        print(error)
"""


def test_other_bots_files_excuse_only_a_bot_that_ran_out_of_room(with_mount, tmp_path):
    crashed, ran_out = with_mount(tmp_path, BESIDE_ANOTHERS_FILES, TMPDIR=str(tmp_path)).splitlines()
    assert crashed == "['crash', None]"
    assert "is full" in ran_out


WITH_FEW_INODES = """
import os, pathlib, tempfile
from arena.doctor.machine import examine_temporary
from arena.errors import MachineError
from arena.hosting.soundness import check_space

try:
    check_space(pathlib.Path(tempfile.gettempdir()), ran_out=False)
except MachineError as error:
    print(error)
os.environ["TMPDIR"] += "/missing"
print(*(finding.text for finding in examine_temporary(2) if finding.cure), sep="\\n")
"""


def test_a_lack_of_inodes_and_a_missing_temporary_folder_are_named(with_mount, tmp_path):
    lines = with_mount(tmp_path, WITH_FEW_INODES, "size=500m,nr_inodes=50", TMPDIR=str(tmp_path)).splitlines()
    assert "inodes are free" in lines[0]
    assert "/missing, which is missing" in lines[1]
    assert "free inodes, and may need 2,000" in lines[2]


PLAY = """
from arena.hosting.workspace import Workspace
from tests.hosting.hosted import *

with Workspace() as workspace:
    games = HostedGames(workspace.root, sandbox="auto", reuse=True, move=30)
    print([forfeits(games.play(bot)) for bot in (honest("naps", 0.02), honest("plain"), faulty("raises"))])
"""
PLAYED = "[[None, None], [None, None], ['crash', None]]\n"


def test_bots_play_with_no_proc(with_mount):
    assert with_mount("/proc", PLAY) == PLAYED


LIKE_MACOS = """
import errno, resource, pyseccomp as lib
from arena.hosting import procfs

kernel = lib.SyscallFilter(lib.ALLOW)
for call in ("landlock_create_ruleset", "pidfd_open", "close_range"):
    kernel.add_rule(lib.ERRNO(errno.ENOSYS), call)
for limit in (resource.RLIMIT_DATA, resource.RLIMIT_STACK):
    kernel.add_rule(lib.ERRNO(errno.EINVAL), "prlimit64", lib.Arg(1, lib.EQ, limit), lib.Arg(2, lib.NE, 0))
# Closing every possible file would take minutes under a huge limit.
resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
kernel.add_rule(lib.KILL_PROCESS, "close", lib.Arg(0, lib.EQ, 1000))
kernel.load()
procfs.available = lambda: False
from arena.cli import main
main()
"""


def test_a_tournament_plays_with_the_limits_that_macos_refuses_and_no_close_range(tmp_path):
    cup = Cup(tmp_path, sandbox="off", limits={"move": "30s"})
    done = subprocess.run([sys.executable, "-c", LIKE_MACOS, "tournament", cup.path], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert [forfeits(record) for record in cup.records()] == [[None, None]] * 6
