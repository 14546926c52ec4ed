"""A grant reaches one bot, is shown in the reports, and gives no secret away."""

import json
import socket

import pytest

from arena.config.load import load_config
from arena.errors import SettingError
from arena.hosting.guards import find_guards
from tests.entries.projects import PY, bot, write
from tests.tournament.cups import Cup

TRY = "def attempt(act):\n    try: return act()\n    except OSError: return 'refused'\n"


@pytest.fixture
def cup(tmp_path, need):
    """Makes a tournament between two copies of a bot that says `says`, of which `own` has the grants."""
    need(find_guards("auto").complete, "the full sandbox")

    def make(says, **grants):
        write(tmp_path, dict.fromkeys(["own/bot.py", "other/bot.py"], bot(PY, says, f"import os, socket, time\n{TRY}")))
        return Cup(tmp_path, bots=[{"path": "own", **grants}, "other"], options={"target": 50, "divisors": [3, 7]})

    return make


def comments(cup):
    cup.run()
    return {record.players[move.seat].bot: move.comment for record in cup.records() for move in record.moves}


def test_env_reaches_one_bot_and_its_values_are_in_no_file_and_no_version(cup, arena, monkeypatch):
    monkeypatch.setenv("FROM_SHELL", "shell-secret")
    says = "len(os.environ.get('KEY', '') + os.environ.get('FROM_SHELL', ''))"
    first = cup(says, env={"KEY": "file-secret", "FROM_SHELL": None})
    assert comments(first) == {"own": "23", "other": "0"}
    assert "granted own: the environment variables FROM_SHELL, KEY." in arena("tournament", first.path).stdout
    assert not any(b"-secret" in file.read_bytes() for file in first.output.iterdir())
    assert cup(says, env={"FROM_SHELL": None, "KEY": "another"}).run() == []
    assert len(cup(says, env={"KEY": "another"}).run()) == 2


def test_two_bots_that_differ_only_in_a_value_of_env_each_get_their_own(tmp_path):
    write(tmp_path, {"agent.py": bot(PY, "os.environ['MODEL']", "import os")})
    bots = [{"name": name, "path": "agent.py", "env": {"MODEL": name}} for name in ("small", "big")]
    assert comments(Cup(tmp_path, bots=bots, reuse=True)) == {"small": "small", "big": "big"}


@pytest.mark.parametrize("path", ["weights/big.bin", "own/big.bin"])
def test_read_shows_a_file_that_is_not_copied_to_one_bot(cup, arena, tmp_path, path):
    write(tmp_path, {path: "ok"})
    with (tmp_path / path).open("ab") as file:
        file.truncate(2**30)
    says = f"attempt(lambda: open({str(tmp_path / path)!r}).read(2) + open('big.bin').read(2))"
    says += f", attempt(lambda: open({str(tmp_path / path)!r}, 'a'))"
    granted = cup(says, read=path)
    assert comments(granted) == {"own": "okok refused", "other": "refused refused"}
    assert json.loads(arena("report", granted.path, "--format", "json").stdout)["grants"] == {"own": {"read": 1}}
    assert "big.bin" not in arena("report", granted.path, "--format", "html").stdout


def test_sandbox_off_lets_one_bot_reach_a_server(cup):
    with socket.create_server(("127.0.0.1", 0)) as server:
        says = f"attempt(lambda: socket.create_connection({server.getsockname()}) and 'connected')"
        assert comments(cup(says, sandbox="off")) == {"own": "connected", "other": "refused"}


def test_limits_are_one_bots_odds_and_replay_as_they_were_sent(cup, arena):
    odds = cup("time.sleep(0.2)", limits={"move": "1 min", "game": "2 min"}).change(limits={"move": "50ms"})
    odds.run()
    record = next(record for record in odds.records() if record.players[0].bot == "own")
    assert [seat.forfeit and seat.forfeit.reason for seat in record.players] == [None, "timeout"]
    cup("0").change(limits={"move": "50ms"}).run()
    own, other = (arena("replay", odds.path, record.id, "--input", seat).stdout for seat in (0, 1))
    assert {"limit move 60000", "limit game 120000", "clock 120000", "go 60000"} <= set(own.splitlines())
    assert other.endswith("\ngo 50\n")
    assert "clock" not in other


@pytest.mark.parametrize(
    ("grants", "told"),
    [
        ({"read": "."}, "exposes the tournament file"),
        ({"read": "cup.yaml"}, "exposes the tournament file"),
        ({"read": "out/results.db"}, "exposes the results"),
        ({"read": "other/bot.py"}, 'exposes the bot "other"'),
        ({"read": "link"}, 'exposes the bot "other"'),
        ({"read": "/proc"}, "exposes the other processes"),
        ({"read": "absent"}, "does not exist"),
        ({"env": {"TMPDIR": "/"}}, "cannot set TMPDIR"),
        ({"env": ["KEY=secret"]}, "each name made of letters"),
        ({"env": ["NOT_SET_ANYWHERE"]}, "where it is not set"),
        ({"sandbox": "auto"}, "sandbox must be off"),
        ({"limits": {"mvoe": 1}}, 'did you mean "move"'),
        ({"path": "o*", "limits": {"move": 1}}, "a glob may match anybody"),
    ],
)
def test_a_grant_that_is_wrong_or_exposes_others_is_refused(cup, tmp_path, grants, told):
    write(tmp_path, {"out/results.db": ""})
    (tmp_path / "link").symlink_to("other")
    with pytest.raises(SettingError, match=told) as refusal:
        load_config(cup("0", **grants).path)
    assert "=secret" not in str(refusal.value)


def test_read_may_not_cover_the_folder_that_output_names(cup, tmp_path):
    write(tmp_path, {"data/x": ""})
    with pytest.raises(SettingError, match="exposes the results"):
        load_config(cup("0", read="data").path, output=tmp_path / "data/results")


def test_a_required_sandbox_is_off_for_nobody(cup):
    with pytest.raises(SettingError, match="allows no bot `sandbox: off`"):
        load_config(cup("0", sandbox="off").change(sandbox="required").path)


@pytest.mark.parametrize("listed", [{"path": "own"}, {"path": "entries/own.py", "name": "another name"}])
def test_no_grant_passes_to_a_submitted_replacement(cup, arena, tmp_path, listed):
    write(tmp_path, {"new.py": bot(PY), "entries/own.py": "old"})
    file = cup("0", **listed, env={"KEY": "secret"}).path
    before = file.read_bytes()
    assert "has grants" in arena("submit", "new.py", file, "--name", "own", "--replace", code=2).stderr
    assert (file.read_bytes(), (tmp_path / "entries/own.py").read_text()) == (before, "old")
