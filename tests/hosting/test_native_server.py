"""The native fork server starts a bot just as the one in Python does, and is never needed."""

import os
import shutil
import subprocess
from dataclasses import replace

import psutil
import pytest

from arena.entries.entry import Entry
from arena.errors import MachineError
from arena.folders import cache_folder
from arena.hosting import native_server
from arena.hosting.launcher import LaunchSpec
from arena.hosting.soundness import FilesLost
from arena.hosting.usage import ResourceLimits
from tests.hosting.hosted import forfeits, honest
from tests.waiting import wait_for

BOT = """while read -r word first rest; do
    case $word in start) echo ready ;; legal) move=$first ;; go) echo "move $move" ;; esac
done
"""
SELF_PORTRAIT = """printf '[%s]' "$@"; pwd; env | grep -v "$TMPDIR" | sort; ulimit -a; umask; cd /proc/$$; echo fd/*
while read -r line; do case $line in Sig[BI]*|Cap*|Seccomp*|NoNew*) echo "$line" ;; esac; done < status
"""
ECHO = LaunchSpec("execute", ["/bin/echo", "hello"], "/", ResourceLimits(2**26, 1, 2**20))


@pytest.fixture
def bot(tmp_path, need):
    need(shutil.which("gcc"), "gcc")
    (tmp_path / "bot.sh").write_text(BOT)
    return Entry("bot", tmp_path / "bot.sh")


@pytest.fixture
def servers():
    """A function that lists the fork servers that this test has started."""
    before = set(psutil.Process().children())
    return lambda: [one for one in set(psutil.Process().children()) - before if "fork_server" in str(one.cmdline())]


def is_native(server):
    return any(word.endswith("fork_server_main") for word in server.cmdline())


def output_of(games, launch):
    launcher = games.host.launcher
    process = launcher.start(launch, launcher.new_scratch())
    process.send(b"")
    process.await_exit(30 * 10**9)
    return process.end(), process.output.debug_output()


@pytest.mark.parametrize("sandbox", ["required", "off"])
def test_a_bot_cannot_tell_the_two_servers_apart(hosted, bot, servers, monkeypatch, sandbox):
    argv = ["/bin/sh", "-c", SELF_PORTRAIT, "sh", "", "é \udcff", "x" * 100]
    env = [("LANG", "C"), ("MINE", "a=b")]
    launch = replace(ECHO, argv=argv, env=env, resources=replace(ECHO.resources, processes=8))
    launches = [launch, replace(ECHO, argv=["/missing"])]
    native, without = hosted(sandbox=sandbox), hosted(sandbox=sandbox)
    seen = [output_of(native, one) for one in launches]
    monkeypatch.setattr(native_server, "_place_in_cache", lambda _: os.stat("/missing"))
    assert [output_of(without, one) for one in launches] == seen
    assert sorted(map(is_native, servers())) == [False, True]
    assert [code for code, _ in seen] == [0, 127]
    assert "MINE=a=b" in seen[0][1]
    assert "NoNewPrivs" in seen[0][1]


def test_python_is_forked_natively_too(hosted, bot, servers):
    assert forfeits(hosted().play(honest("plain"))) == [None, None]
    assert list(map(is_native, servers())) == [True]


def test_a_folder_that_is_gone_is_the_machines_fault(hosted, bot):
    with pytest.raises(FilesLost, match="/missing was deleted"):
        output_of(hosted(), replace(ECHO, folder="/missing"))


def test_a_zero_byte_in_an_argument_makes_no_other_word(hosted, bot):
    code, output = output_of(hosted(), replace(ECHO, argv=["/bin/echo", "a\0b"]))
    assert code
    assert "null byte" in output


@pytest.mark.parametrize("compiler", [None, "exit 1", "for out; do :; done; echo junk > $out; /bin/chmod +x $out"])
def test_without_a_working_compiler_bots_play_all_the_same(hosted, bot, servers, tmp_path, monkeypatch, compiler):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    if compiler:
        (tmp_path / "cc").write_text(f"#!/bin/sh\n{compiler}\n")
        (tmp_path / "cc").chmod(0o755)
    games = hosted()
    assert output_of(games, ECHO) == (0, "hello\n")
    assert forfeits(games.play(honest("plain"))) == [None, None]
    assert list(map(is_native, servers())) == [False, False]
    assert not cache_folder().exists()


def test_a_damaged_copy_is_built_again_and_a_whole_one_is_not(hosted, bot, servers, monkeypatch):
    output_of(hosted(), ECHO)
    cached = native_server._place_in_cache(native_server._PROGRAM)
    cached.write_bytes(damaged := cached.read_bytes()[:-100] + b"x" * 100)
    output_of(hosted(), ECHO)
    assert cached.read_bytes() != damaged
    monkeypatch.setattr(subprocess, "run", None)
    output_of(hosted(), ECHO)
    assert list(map(is_native, servers())) == [True] * 3


def test_a_killed_server_takes_its_bots_along_and_is_replaced(hosted, bot, servers):
    games = hosted()

    def kill_server(step):
        for server in servers() if step.number == 1 else ():
            assert is_native(server)
            bots = server.children()
            server.kill()
            wait_for(lambda bots=bots: all(not b.is_running() or b.status() == "zombie" for b in bots))

    with pytest.raises(MachineError, match="was killed"):
        games.play(bot, bot, watch=kill_server)
    assert forfeits(games.play(bot, bot)) == [None, None]


def test_a_child_that_left_its_group_ends_with_its_bot(hosted, bot, need):
    setsid = need(shutil.which("setsid"), "setsid")
    escapes = f"{setsid} sh -c 'echo $$ > $TMPDIR/pid; exec sleep 30' & until [ -s $TMPDIR/pid ]; do :; done"
    launch = replace(ECHO, argv=["/bin/sh", "-c", f"{escapes}; cat $TMPDIR/pid"])
    _, pid = output_of(hosted(sandbox="off"), replace(launch, resources=replace(ECHO.resources, processes=8)))
    assert not psutil.pid_exists(int(pid))
