"""The words that a referee is given for its bots, and what becomes of a referee that fails."""

import os
import subprocess
import sys
import tempfile

import psutil
import pytest
import yaml

from arena.config.load import load_config
from arena.errors import MachineError
from arena.hosting.referee_program import host
from arena.runners.run import open_run
from arena.tournament.seeds import Seeds
from tests.waiting import wait_for


def write(folder, referee, bot, own=None, **settings):
    """A contest whose referee is a shell script, with the bot as $1 and $2 and the replay as $3."""
    (folder / "judge" / "logs").mkdir(parents=True)
    (folder / "judge" / "run.sh").write_text(referee)
    (folder / "bot.py").write_text(bot)
    game = {"path": "judge", "referee": "sh run.sh {bot0} {bot1} {replay}"}
    bots = [{"name": name, "path": "bot.py"} | (own or {}) for name in "ab"]
    (folder / "cup.yaml").write_text(yaml.safe_dump({"game": game, "bots": bots} | settings))
    return folder / "cup.yaml"


@pytest.fixture
def play(tmp_path):
    def run(referee, bot="", own=None, **settings):
        config = load_config(write(tmp_path, referee, bot, own, **settings))
        with open_run(config) as run:
            run.add({entry.name: entry for entry in config.entries})
            run.admit()
            return run.play(Seeds(1, config.game, config.settings).single(["a", "b"]))

    return run


def is_gone(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_word_is_the_bot_with_its_arguments_streams_and_exit_status_though_paths_have_spaces(
    play, tmp_path, monkeypatch
):
    (tmp_path / "tmp files").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "tmp files"))
    bot = """import os, sys
print(sys.argv[1:], input(), os.environ["GIFT"])
print("aside", file=sys.stderr)
os.abort() if "abort" in sys.argv else sys.exit(5)"""
    referee = """
    { echo one | "$1" "x y" 2>logs/err; echo "status $?"; cat logs/err; echo two | sh -c "$1 abort" 2>/dev/null
      echo "status $?"; } > "$3"
    echo 3; echo 4"""
    own = {"args": ["-d", "{depth}"], "params": {"depth": 9}, "env": {"GIFT": "granted"}}
    record = play(referee, bot, own)
    assert record.replay_file.decode().splitlines() == [
        *("['-d', '9', 'x y'] one granted", "status 5", "aside"),
        *("['-d', '9', 'abort'] two granted", "status 134"),
    ]
    assert [(seat.score, seat.rank, seat.forfeit) for seat in record.players] == [(3, 2, None), (4, 1, None)]
    assert not list((tmp_path / "tmp files").iterdir())


def test_a_bot_ends_when_the_referee_kills_its_word(play):
    referee = """mkfifo out; "$1" > out & word=$!
    exec 5< out; read pid <&5; kill -9 $word; cat <&5; echo 1; echo 0"""
    assert not play(referee, "import time\nprint(1)\ntime.sleep(100)", limits={"referee": "30s"}).void


def test_a_bot_cannot_read_the_referees_files_or_write_its_result(play, hosted):
    hosted()
    bot = """import sys
for path in sys.argv[1:]:
    try:
        open(path).close()
    except PermissionError:
        print("refused")
print('{"ranks": [0, 1]}')"""
    record = play('echo secret > "$3"; echo 0; echo 1; "$1" "$PWD/run.sh" "$3" "$2"', bot)
    assert [seat.rank for seat in record.players] == [2, 1]
    assert record.players[0].debug_output.split("\n")[:4] == ["refused"] * 3 + ['{"ranks": [0, 1]}']


def test_a_bot_that_passes_its_memory_forfeits_whatever_the_referee_says(play):
    bot = "import time\nheld = b'x' * (120 << 20)\ntime.sleep(30)"
    first, second = play('"$1"; echo 9; echo 1', bot, limits={"memory": "60MB"}).players
    assert (first.forfeit.reason, first.rank, second.rank) == ("memory", 2, 1)


def test_a_referee_that_fails_once_is_tried_again_in_a_clean_folder(play, tmp_path):
    tried = tmp_path / "tried"
    record = play(f"[ -e {tried} ] || {{ touch {tried} dirt; exit 1; }}; [ -e dirt ] || echo 2 -1")
    assert [seat.forfeit and seat.forfeit.reason for seat in record.players] == [None, "error"]


def test_a_referee_that_hangs_is_ended_with_all_that_it_started_and_the_game_is_void(play, tmp_path):
    pids = tmp_path / "pids"
    referee = f"echo thinking >&2; (setsid sleep 100 & echo $! >> {pids}); echo $$ >> {pids}; exec sleep 100"
    void = play(referee, limits={"referee": "1s"}).void
    assert "did not finish within limits.referee, 1 s" in void
    assert "thinking" in void
    assert pids.read_text()
    assert all(map(is_gone, pids.read_text().split()))


def test_nothing_is_left_when_arena_is_killed(tmp_path):
    pids = tmp_path / "pids"
    referee = f'(setsid sleep 100 & echo $! >> {pids}); echo $$ >> {pids}; "$1" >> {pids}'
    file = write(tmp_path, referee, "import os, time\nprint(os.getpid())\ntime.sleep(100)", workers=1)
    with subprocess.Popen([sys.executable, "-m", "arena", "tournament", file], stdout=subprocess.DEVNULL) as arena:
        try:
            wait_for(lambda: pids.exists() and len(pids.read_text().split()) == 3)
        finally:
            arena.kill()
    wait_for(lambda: all(map(is_gone, pids.read_text().split())))


def test_a_replay_past_the_limit_is_not_kept_and_the_record_says_so(play, monkeypatch):
    monkeypatch.setattr(host, "MAX_REPLAY", 5)
    record = play('echo 123456 > "$3"; echo 1 1')
    assert (record.replay_file, record.void) == (b"", "")
    assert "replay file was not kept" in record.termination


def test_a_referee_that_is_not_installed_is_the_machines_failure(play, monkeypatch):
    monkeypatch.setenv("PATH", os.devnull)
    with pytest.raises(MachineError, match='program "sh" cannot be run on this machine'):
        play("echo 1 1")
