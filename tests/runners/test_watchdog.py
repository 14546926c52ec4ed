"""A plug-in game that hangs ends the command with exit 3, and is named."""

import pytest

from arena.errors import GameError
from arena.games.adapters.plugin import bugs
from arena.games.registry import load_game
from tests.games.adapters.plugin.guide import edited, write_cup

STEP = "self.lots -= 1"
IMPATIENT = (
    "import ctypes, time\nfrom arena.runners import watchdog\nwatchdog.POLL_SECONDS, watchdog.MAX_POLLS = 0.1, 5\n"
)
HANGS = {
    "sleeps": "time.sleep(100)",
    # It keeps the interpreter's lock, so that no thread and no signal handler can run.
    "in C": "ctypes.PyDLL(None).sleep(100)",
}


def write_game(folder, hang):
    (folder / "auction.py").write_text(IMPATIENT + edited(STEP, HANGS[hang]))


@pytest.mark.parametrize("hang", HANGS)
@pytest.mark.parametrize(
    "words",
    [["match", "auction.py", "builtin:random", "builtin:random"], ["tournament", "cup.yaml"]],
    ids=["in this process", "in a worker"],
)
def test_a_game_that_hangs_is_named(arena, tmp_path, hang, words):
    write_game(tmp_path, hang)
    write_cup(tmp_path, "auction.py", workers=1)
    errors = arena(*words, code=3).stderr
    assert "the game auction has a bug, and no bot is blamed" in errors
    assert "has not returned after 0.5 s" in errors
    assert "in apply" in errors


def test_a_game_that_sleeps_while_it_is_loaded_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(bugs, "_TICK_SECONDS", 0.05)
    monkeypatch.setattr(bugs, "MAX_LOAD_SECONDS", 0.2)
    (tmp_path / "slow.py").write_text("import time\nimport arena.games\ntime.sleep(20)\n")
    with pytest.raises(GameError, match=r"(?s)slow\.py has a bug.*has not loaded after 0\.2 s"):
        load_game("slow.py", tmp_path)
