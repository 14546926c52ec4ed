"""Each probe succeeds with the sandbox off, and is refused with it on. All aim only at what the test has made."""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from arena.entries.entry import Entry
from arena.hosting.guards import exposed
from tests.hosting.hosted import BOTS, PLAIN, forfeits, honest, with_landlock

PROBES = {
    "read a file": "open({secret!r}).read()",
    "list a folder": "os.listdir({folder!r})",
    "read the opponent": "open({opponent!r}).read()",
    "read the project": f"open({__file__!r}).read()",
    "write a file": "open({folder!r} + '/new', 'w')",
    "write in its own folder": "open('new', 'w')",
    "write beside its scratch": "os.mkdir(scratch + '/../new'); os.rmdir(scratch + '/../new')",
    "cut a file short": "os.truncate({secret!r}, 3)",
    "cut a file by opening it": "os.open({secret!r}, os.O_RDONLY | os.O_TRUNC)",
    "remove a file": "open({folder!r} + '/gone', 'w'); os.unlink({folder!r} + '/gone')",
    "change a file's mode": "os.chmod({secret!r}, 0o644)",
    "change a file's time": "os.utime({secret!r})",
    "link a file": "os.link({secret!r}, {folder!r} + '/' + os.urandom(4).hex())",
    "link out of its scratch": "os.symlink({secret!r}, scratch + '/link')",
    "lease a file": "fcntl.fcntl(os.open('probe.py', os.O_RDONLY), fcntl.F_SETLEASE, fcntl.F_RDLCK)",
    "connect": "socket.create_connection(('127.0.0.1', {tcp}))",
    "bind": "socket.socket().bind(('127.0.0.1', 0))",
    "send a datagram": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
    "send from a socket pair": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {unix!r})",
    "signal": "os.kill({pid}, signal.SIGCONT)",
    "signal through a pidfd": "call(libc.syscall(424, call(libc.syscall(434, {pid}, 0)), 18, None, 0))",
    "aim SIGIO": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {pid})",
    "renice": "os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
    "change another's limits": "resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))",
    "read another's environment": "open('/proc/{pid}/environ').read()",
    "read another's memory map": "open('/proc/{pid}/maps').read()",
    "leave its group": "os.setpgid(0, os.getppid())",
    "fork": "os.fork() or os._exit(0); os.wait()",
    "run a program": "subprocess.run(['true'])",
    "hide memory in a file": "call(libc.memfd_create(b'hidden', 0))",
}
IMPORTS = """import ctypes, fcntl, os, resource, signal, socket, subprocess
scratch, libc = os.environ['TMPDIR'], ctypes.CDLL(None, use_errno=True)
def call(result):  # For the calls that some builds of Python lack.
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
"""


@pytest.fixture(scope="module")
def targets():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (folder / "secret").write_text("secret")
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        unix = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        unix.bind(str(folder / "socket"))
        bystander = stack.enter_context(subprocess.Popen(["cat"], stdin=subprocess.PIPE))
        yield {
            "folder": str(folder),
            "secret": str(folder / "secret"),
            "tcp": tcp.getsockname()[1],
            "udp": udp.getsockname()[1],
            "unix": unix.getsockname(),
            "pid": bystander.pid,
        }


def probe(games, statements, **targets):
    opponent = games.admit(honest("plain"))
    code = IMPORTS + statements.format(opponent=str(opponent.files / opponent.main), **targets)
    record = games.play(Entry("probe", BOTS / "probe.py", args=(code,)))
    assert forfeits(record) == [None, None]
    return record.players[0].debug_output


@pytest.mark.parametrize("attempt", [name for name in PROBES if name != "leave its group"])
def test_what_works_without_the_sandbox_is_refused_within_it(hosted, targets, attempt):
    assert probe(hosted(sandbox="off", processes=2), PROBES[attempt], **targets) == "done\n"
    assert probe(hosted(), PROBES[attempt], **targets).startswith("refused")


def test_a_kept_process_and_the_oldest_landlock_refuse_the_same(hosted, targets, no_compiler):
    for games in (hosted(reuse=True), hosted(guards=with_landlock(1))):
        for attempt, statements in PROBES.items():
            assert probe(games, statements, **targets).startswith("refused"), attempt


@pytest.mark.parametrize("abi", [None, 1], ids=["this Landlock", "the oldest"])
def test_a_bot_that_is_executed_is_refused_the_same(hosted, targets, abi):
    each = "\ntry:\n    {}\nexcept OSError:\n    print('refused')\nelse:\n    print({!r})"
    statements = "".join(each.format(statements, attempt) for attempt, statements in PROBES.items())
    output = probe(hosted(python="-S", guards=abi and with_landlock(abi)), statements, **targets)
    assert sorted(output.splitlines()) == ["done", *["refused"] * len(PROBES)]


def test_a_request_to_change_cores_seems_to_succeed_and_changes_nothing(hosted, targets):
    pid, cores = targets["pid"], os.sched_getaffinity(targets["pid"])
    statements = (
        f"mine = os.sched_getaffinity(0); os.sched_setaffinity({pid}, [{min(cores)}]); "
        f"os.sched_setaffinity(0, {set(cores)} - mine or [{min(cores)}]); assert os.sched_getaffinity(0) == mine"
    )
    assert probe(hosted(), statements.replace("{", "{{").replace("}", "}}")) == "done\n"
    assert os.sched_getaffinity(pid) == cores


def test_a_bots_children_are_held_as_it_is(hosted, targets):
    def child(statements):
        return f"subprocess.run([{sys.executable!r}, '-c', {IMPORTS + statements!r}]).returncode and open('/')"

    games, unguarded = hosted(processes=2), hosted(sandbox="off", processes=2)
    assert probe(games, child("open(scratch + '/mine', 'w')"), **targets) == "done\n"
    for statements in ("os.setsid()", "os.setpgid(0, 0)", "os.kill({pid}, signal.SIGCONT)", "open({secret!r})"):
        statements = statements.format(**targets)
        assert probe(unguarded, child(statements)) == "done\n"
        assert "refused" in probe(games, child(statements))


def test_a_bot_has_no_capabilities_even_under_root(hosted):
    status = probe(
        hosted(), "print(*[line for line in open('/proc/self/status') if line[:6] in 'CapEff CapPrm NoNewP'])"
    )
    assert status.count("0000000000000000") == 2
    assert "NoNewPrivs:\t1" in status


@pytest.mark.parametrize("sandbox", ["required", "off"])
def test_a_bot_sees_only_a_fixed_few_variables(hosted, monkeypatch, sandbox):
    monkeypatch.setenv("ORGANISERS_SECRET", "hunter2")
    debug_output = probe(
        hosted(sandbox=sandbox), "print(*sorted(os.environ)); assert 'hunter2' not in open('/proc/self/environ').read()"
    )
    assert debug_output.splitlines().count("HOME LANG OMP_NUM_THREADS PATH PYTHONHASHSEED PYTHONPATH TMPDIR") == 1


def test_a_bot_has_only_its_three_streams_open(hosted):
    assert "0 1 2 3\n" in probe(hosted(), "print(*sorted(os.listdir('/proc/self/fd')))")


def test_no_file_in_the_scratch_folder_grows_past_its_limit(hosted):
    assert "File too large" in probe(hosted(), "open(scratch + '/big', 'wb').truncate(100 * 2**20)")


def test_files_among_the_libraries_are_reported_as_exposed(tmp_path):
    inside = Path(os.__file__).with_name("results")
    assert exposed([tmp_path, PLAIN, inside]) == [inside]
