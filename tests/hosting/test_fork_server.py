"""A bot cannot tell that it was forked from a fork server, and nothing carries over."""

import os
import subprocess
import sys

import psutil
import pytest

from arena.entries.entry import Entry
from arena.errors import MachineError
from arena.hosting.pool import MAX_KEPT
from arena.referee.limits import MB
from tests.hosting.hosted import PLAIN, faulty, forfeits, honest, processes_in
from tests.waiting import wait_for

SELF_PORTRAIT = '''"""Its docstring."""
import atexit, gc, os, pickle, signal, sys, threading, time
import __main__, heapq

class Point:
    def __del__(self):
        print("deleted")

point = Point()
print(__name__, __doc__, __spec__, __package__, type(__loader__).__name__, sorted(vars(__main__)))
print(vars().get("__cached__"), vars().get("__annotations__"))
print(os.path.basename(__file__), os.path.samefile(sys.argv[0], __file__), sys.argv[1:], sys.executable)
print(os.path.samefile(sys.path[0], "."), heapq.MINE, hash("text"), gc.isenabled(), sys.flags, type(__builtins__))
print(pickle.loads(pickle.dumps(Point)) is Point, threading.current_thread().name, threading.active_count())
print([signal.getsignal(number) for number in (2, 13, 15, 17)], signal.pthread_sigmask(signal.SIG_BLOCK, []))
print(sys.stdout.encoding, sys.stdin.encoding, sys.stdout.isatty(), sys.getrecursionlimit(), exit)
atexit.register(print, "at exit")
threading.Thread(target=lambda: (threading.main_thread().join(), print("last thread"))).start()
'''


@pytest.fixture(params=["native", "in Python"])
def either_server(request):
    if request.param != "native":
        request.getfixturevalue("no_compiler")


def test_a_forked_bot_sees_what_python_would_show_it(hosted, either_server, tmp_path):
    (tmp_path / "main.py").write_text(SELF_PORTRAIT + PLAIN.read_text().partition("\n")[2])
    (tmp_path / "heapq.py").write_text("MINE = 'my own heapq'")
    environment = {"PYTHONHASHSEED": "0", "LANG": "C.UTF-8"}
    command = [sys.executable, "main.py", "-x", "é"]
    cold = subprocess.run(command, cwd=tmp_path, env=environment, input="", capture_output=True, text=True, check=True)
    assert cold.stdout.endswith("last thread\nat exit\ndeleted\n")
    assert hosted().play(Entry("bot", tmp_path, args=("-x", "é"))).players[0].debug_output == cold.stdout


def test_a_traceback_shows_the_bots_own_lines_alone(hosted):
    detail = hosted().play(faulty("raises")).players[0].forfeit.detail
    assert detail.count('File "') == 1
    assert 'File "raises.py"' in detail
    assert 'raise ValueError("my-secret-plan")' in detail


def test_unseeded_draws_never_repeat_between_games(hosted, either_server):
    games = hosted()
    draws = [draw for _ in range(3) for draw in games.play(honest("numeric")).players[0].debug_output.split()]
    assert len(set(draws)) == 9


def test_the_fork_server_holds_nothing_of_any_bot(hosted, either_server, tmp_path):
    (tmp_path / "bot.py").write_text("PLAN = 'the-secret-plan'\n" + PLAIN.read_text())
    before = set(psutil.Process().children())
    hosted().play(Entry("bot", tmp_path / "bot.py", args=("the-secret-argument",)))
    (fork_server,) = set(psutil.Process().children()) - before
    held = b""
    with open(f"/proc/{fork_server.pid}/mem", "rb", buffering=0) as memory:
        for region in fork_server.memory_maps(grouped=False):
            if region.perms.startswith("rw"):
                start, end = (int(address, 16) for address in region.addr.split("-"))
                held += os.pread(memory.fileno(), end - start, start)
    assert b"PYTHONHASHSEED" in held
    assert b"the-secret" not in held
    assert b"option target" not in held


def test_a_new_process_remembers_nothing_and_a_kept_one_all_but_its_files(hosted, reuse):
    games = hosted(reuse=reuse)
    comments = [games.play(honest("remembers")).moves[0].comment.split() for _ in range(3)]
    assert [comment[1:] for comment in comments] == ([["1"], ["2"], ["3"]] if reuse else [["1"]] * 3)
    assert len({comment[0] for comment in comments}) == (1 if reuse else 3)


def test_kept_processes_are_bounded_in_number(hosted, root):
    games = hosted(reuse=True)
    for number in range(MAX_KEPT + 4):
        games.play(Entry(f"bot{number}", PLAIN))
    assert len(processes_in(root)) == MAX_KEPT


def test_kept_processes_are_bounded_in_memory(hosted, root, tmp_path):
    (tmp_path / "bot.py").write_text("held = b'x' * 40 * 2**20\n" + PLAIN.read_text())
    games = hosted(reuse=True, memory=64 * MB)
    for number in range(6):
        assert forfeits(games.play(Entry(f"bot{number}", tmp_path / "bot.py"))) == [None, None]
    assert sum(process.memory_info().rss for process in processes_in(root)) <= 128 * MB


def test_a_kept_process_that_was_killed_is_replaced_without_a_forfeit(hosted, root):
    games = hosted(reuse=True)
    games.play(honest("plain"))
    for process in processes_in(root):
        process.kill()
    assert forfeits(games.play(honest("plain"))) == [None, None]


def test_a_killed_fork_server_is_the_machines_fault_and_is_replaced(hosted, either_server):
    before = set(psutil.Process().children())
    games = hosted()

    def kill_fork_server(step):
        for fork_server in set(psutil.Process().children()) - before if step.number == 1 else ():
            bots = fork_server.children()
            fork_server.kill()
            wait_for(lambda bots=bots: all(not b.is_running() or b.status() == "zombie" for b in bots))

    with pytest.raises(MachineError, match="was killed"):
        games.play(honest("plain"), watch=kill_fork_server)
    assert forfeits(games.play(honest("plain"))) == [None, None]


def test_a_fork_server_that_is_killed_between_games_is_replaced_unnoticed(hosted, reuse):
    before = set(psutil.Process().children())
    games = hosted(reuse=reuse)
    games.play(honest("plain"))
    (fork_server,) = set(psutil.Process().children()) - before
    fork_server.kill()
    wait_for(lambda: fork_server.status() == "zombie")
    assert forfeits(games.play(honest("plain"))) == [None, None]
