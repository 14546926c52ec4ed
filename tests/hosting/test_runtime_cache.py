"""Node starts from a snapshot that holds nothing of any bot or game, and does without it if it must."""

import json
import shutil

import pytest

from arena.entries.entry import Entry
from arena.entries.languages import STARTERS
from arena.entries.recipes.javascript import JavaScriptRecipe
from arena.folders import cache_folder
from arena.hosting.runtime_cache import RuntimeCache
from arena.hosting.soundness import PassingFailure
from arena.referee.limits import MB
from tests.hosting.hosted import forfeits

SELF_PORTRAIT = """const { isMainThread, Worker } = require("worker_threads");
if (!isMainThread) return;
if (process.argv[2]) new Worker(__filename);
const blob = process.execArgv.find((word) => word.endsWith(".blob"));
let writable = false;
try { require("fs").appendFileSync(blob, "x"); writable = true; } catch {}
const depth = (n) => (n ? depth(n - 1) + 1 : 0);
const heap = require("v8").getHeapStatistics().heap_size_limit;
const own = [process.cwd(), process.env.HOME === require("os").tmpdir(), Object.keys(process.env).sort()];
const seen = [process.argv, require.main === module, Object.keys(globalThis), depth(1e5), heap, own];
console.error(JSON.stringify({ blob, writable, seen, draw: Math.random() }));
"""


@pytest.fixture
def bot(tmp_path, need):
    need(shutil.which("node"), "node")
    (tmp_path / "bot.js").write_text(SELF_PORTRAIT + (STARTERS / "starter.js").read_text())
    return Entry("bot", tmp_path / "bot.js", args=("--mine",))


def portrait(games, bot):
    record = games.play(bot)
    assert forfeits(record) == [None, None], record.players[0]
    return json.loads(record.players[0].debug_output)


def test_a_bot_sees_the_same_with_the_snapshot_and_where_none_can_be_made(hosted, bot, monkeypatch, tmp_path):
    games = hosted(move=30)
    first, second = portrait(games, bot), portrait(games, bot)
    assert first["blob"]
    assert not first["writable"]
    assert first["draw"] != second["draw"]
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(JavaScriptRecipe, "startup_file", JavaScriptRecipe.startup_file._replace(make=("--unknown",)))
    games = hosted(move=30)
    without = portrait(games, bot)
    assert "blob" not in without
    assert without["seen"] == first["seen"]


def test_a_snapshot_that_is_damaged_or_lost_is_made_again_and_costs_no_game(hosted, bot, monkeypatch):
    bot = Entry("bot", bot.path)
    hosted().admit(bot)
    for cached in (cache_folder() / "builds").glob("runtime-*/*.blob"):
        cached.write_bytes(bytes(cached.stat().st_size))
    games, added_to = hosted(move=30), RuntimeCache.added_to
    games.admit(bot)

    def lose_at_the_last_moment(cache, launch):
        launch = added_to(cache, launch)
        [folder] = games.host.launcher.runtime_folders.values()
        (folder / "startup.blob").unlink()
        return launch

    with monkeypatch.context() as patch:
        patch.setattr(RuntimeCache, "added_to", lose_at_the_last_moment)
        with pytest.raises(PassingFailure, match="no bot is blamed"):
            games.play(bot)
    assert portrait(games, bot)["blob"]


def test_damage_that_a_trial_would_miss_never_reaches_a_bot(hosted, bot):
    bot = Entry("bot", bot.path)
    hosted().admit(bot)
    for cached in (cache_folder() / "builds").glob("runtime-*/*.blob"):
        with cached.open("r+b") as file:
            file.seek(cached.stat().st_size * 9 // 10)  # Among the compiled modules, which Node does not check.
            file.write(b"DAMAGED_IN_THE_FILE")
    games = hosted()
    games.admit(bot)
    [folder] = games.host.launcher.runtime_folders.values()
    assert b"DAMAGED_IN_THE_FILE" not in (folder / "startup.blob").read_bytes()


def test_a_small_limit_on_memory_leaves_the_snapshot_out(hosted, bot):
    games = hosted(memory=128 * MB)
    games.admit(Entry("starter", STARTERS / "starter.js"))
    assert games.host.launcher.runtime_folders == {}
