"""A bot is charged for what it really holds and spends, and nothing that it does there stops the run."""

import errno
import os
import shutil

import pytest

from arena.entries.entry import Entry
from arena.entries.languages import STARTERS
from arena.folders import remove_tree
from arena.referee.limits import MB
from tests.hosting.hosted import BOTS, PLAIN, faulty, forfeits, honest

ONE_MOVE = {"divisors": [3, 7]}
FORKS = """
import os, time
table = bytearray(b"x") * 30 * 2**20
for _ in range(4):
    if not os.fork():
        {in_child}
        time.sleep(60)
        os._exit(0)
time.sleep({seconds})
"""


@pytest.mark.parametrize(
    ("in_child", "seconds", "reason"),
    [("pass", 0.05, None), ("table[::4096] = bytes(len(table) // 4096)", 20, "memory")],
    ids=["shared", "copied"],
)
def test_pages_that_children_share_count_once(hosted, tmp_path, in_child, seconds, reason):
    games = hosted(memory=80 * MB, processes=5, move=30, options=ONE_MOVE)
    forks = "".join(f"        {line}\n" for line in FORKS.format(in_child=in_child, seconds=seconds).splitlines())
    (tmp_path / "bot.py").write_text(PLAIN.read_text().replace('"go":\n', f'"go":\n{forks}'))
    assert forfeits(games.play(Entry("bot", tmp_path / "bot.py"))) == [reason, None]


@pytest.mark.parametrize("sizes_are_told", [True, False], ids=["as it is", "as an ordinary user"])
def test_removed_files_that_are_still_mapped_count(hosted, monkeypatch, sizes_are_told):
    def stat(path, real=os.stat, **how):
        if "/map_files/" in str(path) and not sizes_are_told:
            raise PermissionError(errno.EPERM, "")
        return real(path, **how)

    monkeypatch.setattr(os, "stat", stat)
    assert forfeits(hosted(move=30, options=ONE_MOVE).play(faulty("maps_removed_files"))) == ["output", None]


@pytest.mark.parametrize("pause", ["0.008", "0.001"])
def test_brief_threads_do_not_stop_the_clock(hosted, pause):
    bot = Entry("bot", BOTS / "faulty/brief_threads.py", args=(pause,))
    assert forfeits(hosted(move=0.12, options=ONE_MOVE).play(bot)) == ["timeout", None]


def test_a_kept_bot_that_races_the_clean_up_stops_nothing(hosted):
    games = hosted(reuse=True, move=5, options=ONE_MOVE)
    for _ in range(3):
        assert forfeits(games.play(honest("plain"), faulty("races_clean_up"))) == [None, None]


def test_a_scratch_folder_that_has_become_a_link_is_not_followed(tmp_path):
    (tmp_path / "precious").mkdir()
    (tmp_path / "precious/file").touch()
    (tmp_path / "scratch").symlink_to("precious")
    remove_tree(tmp_path / "scratch")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["file", "precious"]


CHURN = """
const live = (globalThis.live = []);
for (let i = 0; i < 3000000; i++) live[i % 400000] = {i, a: i, b: i};
"""


def test_a_node_bot_with_much_garbage_plays_under_128_mb(hosted, tmp_path, need):
    need(shutil.which("node"), "node")
    (tmp_path / "bot.js").write_text(CHURN + (STARTERS / "starter.js").read_text())
    games = hosted(memory=128 * MB, move=30, startup=60, options=ONE_MOVE)
    assert forfeits(games.play(Entry("bot", tmp_path / "bot.js"))) == [None, None]
