"""Tournaments, reports and the other commands, under a referee program."""

import json

import pytest
from click.testing import CliRunner

from arena.cli import check, replay, report, rules
from arena.config.load import load_config
from arena.errors import GameError, SettingError
from arena.store.reader import open_results
from arena.tournament.coordinator import Coordinator
from tests.hosting.referee_program.contests import write_contest

BOTS = {"abuser": "echo nonsense", "high": "echo 9", "low": "echo 2", "quitter": "exit 4"}


def run(module, *words):
    return CliRunner().invoke(module.command, list(map(str, words)), catch_exceptions=False)


def play(file):
    """Play all that is missing, and return the number of games stored."""
    config = load_config(file)
    with Coordinator(config) as coordinator:
        coordinator.play()
    with open_results(config.output) as results:
        return results.last


def test_a_tournament_rates_the_finished_games_and_counts_the_void_ones(arena, tmp_path):
    folder = tmp_path / "my contest"
    file = write_contest(folder, BOTS)
    (folder / "broken.py").write_text("def (")
    file.write_text(file.read_text().replace("- low.sh", "- low.sh\n- broken.py"))
    printed = arena("tournament", file).stdout
    assert "It is trusted, and keeps its own clock" in printed
    assert "By bot: abuser 6, high 2, low 2, quitter 2" in printed
    output = folder / "reports" / "cup"
    board = json.loads((output / "leaderboard.json").read_text())
    assert (board["games"], board["void_games"], board["excluded"][0]["bot"]) == (6, 6, "broken")
    assert [(row["bot"], row["void"], row["player_data"], row["forfeit_reasons"]) for row in board["standings"]] == [
        ("high", 2, {"said": 9}, {}),
        ("low", 2, {"said": 2}, {}),
        ("quitter", 2, {"said": -1}, {"crash": 4}),
        ("abuser", 6, {}, {}),
    ]
    assert "fair clock" not in board["guards"]
    assert not any("cannot read" in (output / name).read_text() for name in ("index.html", "leaderboard.md"))

    with open_results(output) as results:
        records = {record.setup.bots: record for record in results.records()}
        void = next(results.void_results())
        assert len(results.numbers_to_redo([], forfeits=True)) == 10
    there, back = records["high", "low"], records["low", "high"]
    seed = int(there.replay_file[1:].split()[0])
    assert 0 < seed < 2**31
    assert (there.replay_file, back.replay_file) == (b"\xff%d 9 2" % seed, b"\xff%d 2 9" % seed)
    assert "cannot read" in run(replay, file, void.id).stdout
    assert run(replay, file, there.id, "--file").stdout_bytes == there.replay_file
    with pytest.raises(SettingError, match="nor what a bot is sent"):
        run(replay, file, there.id, "--input", 0)
    split = json.loads(run(report, file, "--by", "first", "--format", "json").stdout)
    assert [(group["values"], group["games"]) for group in split["groups"]] == [([-1], 2), ([2], 2), ([9], 2)]
    assert play(file) == 12


def test_a_referee_that_always_fails_stops_the_run_and_a_fixed_one_goes_on(tmp_path):
    file = write_contest(tmp_path, {"high": "echo 9", "low": "echo 2"}, rounds=2)
    script = tmp_path / "the referee" / "highest.sh"
    working = script.read_text()
    script.write_text("#!/bin/sh\necho no such map\n")
    with pytest.raises(GameError, match="no such map"):
        play(file)
    script.write_text(working)
    assert play(file) == 4
    with open_results(tmp_path / "reports" / "cup") as results:
        assert sorted(data.test_data["ground"] for _, data in results.with_referee_data()) == [
            *("hill", "hill", "lake", "lake")
        ]
    script.write_text(f"{working}# changed\n")
    with pytest.raises(SettingError, match="has changed"):
        play(file)


def test_check_plays_a_bot_against_itself(tmp_path):
    file = write_contest(tmp_path, BOTS)
    passed, failed = (run(check, file, tmp_path / bot) for bot in ("high.sh", "abuser.sh"))
    assert (passed.exit_code, failed.exit_code) == (0, 1)
    assert "no move was timed" in passed.stdout
    assert "cannot read nonsense" in failed.stdout


def test_the_rules_are_those_in_the_referees_folder(tmp_path):
    file = write_contest(tmp_path, BOTS)
    (tmp_path / "the referee" / "rules.md").write_text("Say a number.")
    assert run(rules, file).stdout.strip().split("\n\n") == [
        *("Say a number.", "## Options", "- `map`: A word of the referee's command."),
        "For 2 to 100 players. Builtin bots: none.",
    ]
