"""The sandbox as it is on older kernels, with an older libseccomp and on other processors, by forcing each."""

import shutil
import subprocess

import pytest

from arena.entries.entry import Entry
from arena.hosting.guards import find_guards
from arena.hosting.signals import signals_warning
from arena.sandbox import landlock
from tests.hosting.hosted import BOTS, PLAIN, forfeits, honest, with_landlock

ABIS = range(1, landlock.version() + 1)
# The collector must stop the goroutine that spins, which only a signal can do.
COLLECTS = """package main
import ("os"; "os/exec"; "runtime")
func main() {
    go func() { for {} }()
    runtime.Gosched()
    runtime.GC()
    bot := exec.Command("python3", "-S", "plain.txt")
    bot.Stdin, bot.Stdout = os.Stdin, os.Stdout
    bot.Run()
}"""


def probe(games, code):
    record = games.play(Entry("probe", BOTS / "probe.py", args=(code,)))
    assert forfeits(record) == [None, None]
    return record.players[0].debug_output


@pytest.fixture(scope="module")
def go_behind_a_script(need, tmp_path_factory):
    need(shutil.which("go"), "go")
    source, folder = tmp_path_factory.mktemp("source") / "collects.go", tmp_path_factory.mktemp("bot")
    source.write_text(COLLECTS)
    subprocess.run(["go", "build", "-o", folder / "collects", source], check=True)
    shutil.copy(PLAIN, folder / "plain.txt")
    (folder / "main.sh").write_text("exec ./collects\n")
    return Entry("go", folder)


@pytest.mark.parametrize("abi", ABIS)
def test_every_landlock_plays_go_behind_a_script_and_guards_files_and_processes(
    hosted, go_behind_a_script, tmp_path, abi
):
    games = hosted(guards=with_landlock(abi), processes=2)
    assert forfeits(games.play(go_behind_a_script)) == [None, None]
    (secret := tmp_path / "secret").write_text("secret")
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        for attempt in (f"open('{secret}')", f"os.truncate('{secret}', 0)", f"os.kill({bystander.pid}, 18)"):
            assert probe(games, f"import os; {attempt}").startswith("refused")
        urge = f"import ctypes; assert ctypes.CDLL(None).tgkill({bystander.pid}, {bystander.pid}, 23) == -1"
        assert probe(games, urge) == "done\n"
    ends_its_child = "import subprocess; subprocess.Popen(['cat'], stdin=subprocess.PIPE).kill()"
    can = probe(games, ends_its_child) == "done\n"
    warning = signals_warning(games.host.launcher.guards, {"parent": games.admit(honest("plain"))}, games.limits)
    assert can == (abi >= 6) == (warning is None)


def test_a_bot_that_cannot_end_its_child_is_told_that_it_is_the_machine(hosted, tmp_path):
    ends = "__import__('subprocess').Popen(['cat'], stdin=-1).kill()\n        print(\"move\""
    (bot := tmp_path / "parent.py").write_text(PLAIN.read_text().replace('print("move"', ends))
    record = hosted(guards=with_landlock(1), processes=2).play(Entry("parent", bot))
    assert "a limit of this machine" in record.players[0].forfeit.hint


def test_a_bot_of_one_process_needs_no_warning(hosted):
    games = hosted(guards=with_landlock(1))
    assert signals_warning(with_landlock(1), {"plain": games.admit(honest("plain"))}, games.limits) is None


def test_a_libseccomp_that_knows_no_new_call_gives_the_same_filters(hosted, monkeypatch):
    import pyseccomp

    resolve, filters = pyseccomp.resolve_syscall, find_guards("required").filters
    monkeypatch.setattr(pyseccomp, "resolve_syscall", lambda *call: -1 if resolve(*call) > 423 else resolve(*call))
    assert find_guards("required").filters == filters
    assert forfeits(hosted().play(honest("plain"))) == [None, None]


def test_java_on_arm_may_ask_for_the_length_of_its_vectors(hosted):
    ask = "import ctypes, sys; ctypes.CDLL(None, use_errno=True).prctl(51, 0, 0, 0, 0)\n"
    ask += "print(ctypes.get_errno(), file=sys.stderr)"
    assert probe(hosted(), ask) == probe(hosted(sandbox="off"), ask)
