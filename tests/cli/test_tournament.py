"""`arena tournament`, `games` and `replay`, on one small tournament."""

import csv
import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from arena.api import progress as _progress
from arena.cli import games, replay, tournament
from arena.errors import SettingError
from arena.reports.progress import HOW_TO_SHORTEN
from arena.tournament.pace import Pace
from arena.tournament.plan import Plan
from tests.tournament.cups import Cup, bot, dice

NAMES = ["007", "no", "a|b", "=1+1", "机器人"]


@pytest.fixture(scope="module")
def cup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cup")
    (folder / "broken.py").write_text("def (")
    cup = Cup(folder, bots=[*dice(NAMES), bot("parrot", "parrot.py"), "broken.py"], options={"target": 40}, workers=2)
    with cup.running() as run:
        cup.printed, cup.errors = run.communicate(timeout=120)
    assert run.returncode == 0, cup.errors
    return cup


def output(module, *words):
    return CliRunner().invoke(module.command, list(map(str, words)), catch_exceptions=False).stdout


def parrot_game(cup, seat):
    return next(record for record in cup.records() if record.players[seat].bot == "parrot")


def test_a_run_prints_its_plan_and_leaderboard_and_leaves_only_its_files(cup):
    assert "30 games: 30 to play on 2 workers." in cup.errors
    assert "Warning: broken is excluded" in cup.errors
    assert "SyntaxError" in cup.errors
    assert all(f"  {name} " in cup.printed for name in NAMES)
    files = ["arena.log", "index.html", "leaderboard.csv", "leaderboard.json", "leaderboard.md", "results.db"]
    assert sorted(path.name for path in cup.output.iterdir()) == files
    assert (cup.output / "arena.log").read_text().count("parrot forfeits (illegal)") == 5


def test_a_dry_run_says_what_a_redo_would_play(cup):
    plan = output(tournament, cup.path, "--dry-run", "--redo-forfeits", "--workers", 5)
    assert "stored" in plan
    assert "At the longest: " in plan
    assert cup.count() == 30


@pytest.mark.parametrize("flags", [["--workers", "0"], ["--for", "soon"], ["--for", "0"], ["--output", "/dev/null/x"]])
def test_a_wrong_flag_is_a_wrong_setting(cup, flags):
    with pytest.raises(SettingError, match=flags[0]):
        output(tournament, cup.path, *flags)


def test_games_lists_one_bots_games_or_the_forfeits_in_each_format(cup):
    lines = output(games, cup.path, "--format", "jsonl").splitlines()
    assert [json.loads(line) for line in lines] == [record.to_json() for record in cup.records()]
    rows = list(csv.DictReader(output(games, cup.output, "--bot", "=1+1", "--format", "csv").splitlines()))
    assert [("'=1+1" in (row["bot_0"], row["bot_1"]), row["option_target"]) for row in rows] == [(True, "40")] * 10
    table = output(games, cup.output, "--forfeits", "--bot", "007").splitlines()
    assert [row.split()[2:4] + row.split()[-2:] for row in table[2:]] == [["007", "parrot", "parrot", "(illegal)"]]
    with pytest.raises(SettingError, match='did you mean "parrot"'):
        output(games, cup.output, "--bot", "parot")


def test_games_into_a_closed_pipe_ends_quietly(cup):
    command = [sys.executable, "-m", "arena", "games", cup.output, "--format", "jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as listing:
        listing.stdout.close()
        assert (listing.stderr.read(), listing.wait()) == (b"", 0)


def test_a_replay_shows_moves_marks_comments_and_debug_output_as_harmless_text(cup):
    record = parrot_game(cup, 0)
    text = output(replay, cup.path, record.id[:10].upper())
    assert text.count(" plays ") == len(record.moves)
    assert "1. parrot plays 20" in text
    assert "? gives away" in text
    assert "# pieces of \\x1b[2Jeight" in text
    assert "    | option target 40" in text
    assert "\x1b" not in text


def test_input_gives_exactly_the_lines_that_the_seat_was_sent(cup):
    record = parrot_game(cup, 1)
    assert output(replay, cup.output, record.id, "--input", 1) == record.players[1].debug_output.rstrip("\n") + "\n"
    with pytest.raises(SettingError, match="from 0 to 1"):
        output(replay, cup.output, record.id, "--input", 2)


def test_an_id_must_name_one_game(cup):
    firsts = [record.id[0] for record in cup.records()]
    with pytest.raises(SettingError, match="several games begin with"):
        output(replay, cup.output, max(firsts, key=firsts.count))
    for wrong in ("", "%", "0" * 16, "a" * 17):
        with pytest.raises(SettingError, match="there is no game"):
            output(replay, cup.output, wrong)


def test_a_long_run_gets_an_estimate_advice_and_occasional_lines(cup, monkeypatch, capsys):
    now = 0
    monkeypatch.setattr(_progress.time, "monotonic", lambda: now)
    progress = _progress.RunProgress(quiet=False)
    progress.planned(Plan(cup.metadata, "", total=10_000, stored=1000, workers=1))
    while (now := now + 1) <= 30:
        progress.progressed(Pace(elapsed=now, played=now))
    assert capsys.readouterr().err.splitlines()[2:] == [
        "Estimated time: about 2.5 h.",
        f"This will take more than an hour. {HOW_TO_SHORTEN}",
        "1,011 of 10,000 games, 1.0 a second, 2.5 h left",
        "1,023 of 10,000 games, 1.0 a second, 2.5 h left",
    ]
