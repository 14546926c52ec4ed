"""Results that are copied after a kill, and results on a file system that is not a local disk."""

import subprocess
import sys

import pytest

from arena.hosting.guards import find_guards
from arena.store.file_system import is_remote
from arena.store.reader import open_results
from arena.store.submissions import Submission, Submissions
from tests.tournament.cups import Cup
from tests.waiting import wait_for

# The kernel refuses what such a file system would, and the table of mounts names it.
REMOTE = """
import errno, fcntl, mmap, psutil, pyseccomp as s, types
psutil.disk_partitions = lambda all: [types.SimpleNamespace(mountpoint="/", fstype="nfs4")]
rules = s.SyscallFilter(s.ALLOW)
rules.add_rule(s.ERRNO(errno.ENODEV), "mmap", s.Arg(3, s.EQ, mmap.MAP_SHARED))
if {no_locks}:
    rules.add_rule(s.ERRNO(errno.ENOLCK), "fcntl", s.Arg(1, s.EQ, fcntl.F_SETLK))
rules.load()
from arena.cli import main
main()
"""


@pytest.fixture
def remotely(need):
    need(find_guards("auto").filters, "libseccomp")

    def run(*words, no_locks=False):
        command = [sys.executable, "-c", REMOTE.format(no_locks=no_locks), *words]
        return subprocess.run(command, capture_output=True, text=True)

    return run


def copy_alone(cup, folder):
    folder.mkdir(exist_ok=True)
    subprocess.run(["cp", cup.output / "results.db", folder], check=True)  # Closing it here would drop SQLite's locks.
    return folder


def count(folder):
    with open_results(folder) as results:
        return results.count()


def test_the_file_alone_keeps_up_with_a_run(tmp_path):
    """A copy of the file in mid-run is what a kill would leave of it."""
    cup = Cup(tmp_path, rounds=100_000)
    with cup.coordinator() as coordinator:
        wait_for(lambda: coordinator.step() and count(copy_alone(cup, tmp_path / "copy")))
        # SQLite would write the file by itself only once the log had 1,000 pages.
        assert (cup.output / "results.db-wal").stat().st_size < 1000 * 4096


def test_the_file_alone_has_everything_once_a_league_is_idle(tmp_path):
    cup = Cup(tmp_path)
    with cup.coordinator(league=True) as coordinator:
        coordinator.play()
        assert count(copy_alone(cup, tmp_path / "copy")) == 6
        Submissions(cup.output).put(Submission("late", "hash", "2030-01-01", False, "bot.py", b"", b""))
        assert list(Submissions(copy_alone(cup, tmp_path / "copy")).summaries()) == ["late"]


def test_a_tournament_goes_on_where_no_memory_can_be_shared_and_back_again(tmp_path, remotely):
    cup = Cup(tmp_path)
    cup.run()
    done = remotely("tournament", cup.change(rounds=2).path, "--quiet")
    assert (done.returncode, done.stderr) == (0, "")
    assert cup.count() == 12
    assert len(cup.change(rounds=3).run()) == 6


def test_a_file_system_with_no_locks_is_refused_with_the_cause(tmp_path, remotely):
    done = remotely("tournament", Cup(tmp_path).path, no_locks=True)
    assert done.returncode == 2
    assert "(nfs4) cannot lock" in done.stderr
    assert "cannot lock files (No locks available)" in remotely("doctor", tmp_path, no_locks=True).stdout


def test_windows_drives_and_network_mounts_are_remote():
    assert all(map(is_remote, ["9p", "drvfs", "nfs", "cifs", "fuse.sshfs"]))
    assert not any(map(is_remote, ["ext4", "apfs", "overlay", "tmpfs", "fuseblk", ""]))
