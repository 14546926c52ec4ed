import json

import pytest
from click.testing import CliRunner

from arena import api
from arena.cli import compare as compare_command
from arena.store.reader import open_results

BOT = """
import sys
for line in sys.stdin:
    if line.startswith("start"):
        print("ready")
    elif line.startswith("legal"):
        legal = line.split()[1:]
    elif line.startswith("go"):
        {}
"""
FLAKY = """
from arena.bot import run
def choose(view):
    assert view.seed % 8, "unlucky"
    return max(view.legal, key=lambda move: view.number("target") % int(move))
run(choose)
"""


def compare(arena, *words, code):
    return json.loads(arena("compare", *words, "--seed", 1, "--format", "json", code=code).stdout)


def test_a_bot_is_not_stronger_than_itself_and_that_does_not_mean_weaker():
    shown = str(api.compare("remainder", "builtin:random", "builtin:random", elo1=300, seed=1, workers=1))
    assert "Verdict: not-stronger" in shown
    assert "does not mean weaker" in shown


def test_deterministic_bots_on_one_start_are_undecided_and_told_why(tmp_path):
    (tmp_path / "lowest.py").write_text(BOT.format('print("move", legal[0])'))
    (tmp_path / "highest.py").write_text(BOT.format('print("move", legal[-1])'))
    found = api.compare("remainder", tmp_path / "highest.py", tmp_path / "lowest.py", seed=1, workers=1).to_json()
    assert found["wins"] == found["games"]
    assert (found["verdict"], sum(found["pairs"]), found["repeats"]) == ("undecided", 1, found["games"] - 2)
    assert found["games"] < 200
    assert "deterministic" in found["reason"]
    assert found["interval"][0] < 0 < found["interval"][1]


def test_a_tournament_file_gives_the_seats_and_games_come_in_whole_pairs(tmp_path):
    (tmp_path / "cup.yaml").write_text("game: twoormore\nplayers: 3\nbots: [absent.py]\n")
    found = api.compare(
        tmp_path / "cup.yaml", "builtin:greedy", "builtin:random", max_games=5, seed=1, workers=1
    ).to_json()
    assert (found["verdict"], found["games"]) == ("undecided", 4)
    assert found["wins"] > found["losses"]
    assert "--max-games" in found["reason"]


def test_forfeits_are_losses_and_are_reported(arena, tmp_path):
    (tmp_path / "crasher.py").write_text(BOT.format("sys.exit(3)"))
    shown = arena(
        "compare", "remainder", "crasher.py", "builtin:greedy", "--max-games", 4, "--workers", 1, code=1
    ).stdout
    assert shown.splitlines()[2].split() == ["crasher", "4", "0", "0", "4", "4"]
    assert "crasher forfeited 4 times (4 crash)" in shown


def test_a_bot_that_cannot_start_is_a_wrong_setting(tmp_path):
    (tmp_path / "broken.py").write_text("def")
    with pytest.raises(api.SettingError, match=r"(?s)broken cannot play.*SyntaxError"):
        api.compare("remainder", tmp_path / "broken.py", "builtin:greedy", workers=1)


@pytest.mark.parametrize(
    ("flag", "value", "problem"),
    [
        ("--elo0", "10", "must be above"),
        ("--elo1", "nan", "must be a number"),
        ("--max-games", "1", "from 2 to"),
        ("--alpha", "0.5", "to 0.4"),
    ],
)
def test_a_wrong_flag_is_refused(flag, value, problem):
    with pytest.raises(api.SettingError, match=problem):
        CliRunner().invoke(
            compare_command.command,
            ["remainder", "builtin:greedy", "builtin:random", flag, value],
            catch_exceptions=False,
        )


def test_a_stronger_bot_fails_the_gate_by_its_forfeits_and_each_can_be_played_again(arena, tmp_path):
    (tmp_path / "flaky.py").write_text(FLAKY)
    words = ("remainder", "flaky.py", "builtin:random", "--option", "target=60..400", "--elo1", 200, "--output", "out")
    found = compare(arena, *words, "--max-forfeits", 0, code=1)
    (cause,) = found["forfeit_causes"]
    assert (found["verdict"], found["passed"], cause["times"]) == (
        "stronger",
        False,
        found["forfeits"]["flaky"]["crash"],
    )
    assert "unlucky" in cause["detail"]
    assert found["reason"].endswith("FAILED: flaky has more forfeits than --max-forfeits 0.")
    like = ("match", "--like", "out", cause["game"], "--format", "json")
    with open_results(tmp_path / "out") as stored:
        lost = json.loads(json.dumps(stored.record(cause["game"]).to_json()))
    bots = [{"flaky": "flaky.py", "random": "builtin:random"}[seat["bot"]] for seat in lost["players"]]
    again = json.loads(arena(*like, *bots).stdout)
    for seat in again["players"] + lost["players"]:
        seat["forfeit"] = seat["forfeit"] and seat["forfeit"]["step"]
    assert (again["options"], again["players"]) == (lost["options"], lost["players"])
    assert len({seat["version"] for seat in again["players"]}) == 2
