"""A championship: its file, how its tournaments are combined, and its reports."""

import json
import re
import shutil
from fractions import Fraction
from importlib import import_module
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from arena import api
from arena.api import tournaments
from arena.config.championship import load_championship
from arena.errors import SettingError
from arena.rating.championship import combine

KEYS = {"game": "remainder", "rounds": 1, "seed": 7, "workers": 1, "limits": {"move": "10s"}}
NAME = "=<b>x</b>"


def write(path, **keys):
    path.write_text(json.dumps(keys))
    return path


def contest(folder):
    bots = ["builtin:greedy", "builtin:random", {"path": "builtin:random", "name": NAME}]
    write(folder / "heat.yaml", **KEYS, bots=[*bots, "builtin:expert"], disqualified="expert", output="elsewhere")
    write(folder / "final.yaml", **KEYS, bots=[{"from": "heat.yaml", "top": 2}], format="knockout")
    return write(folder / "cup.yaml", tournaments=[{"path": "heat.yaml", "weight": 0}, "final.yaml"])


def arena(name, *words):
    command = import_module(f"arena.cli.{name}").command
    return CliRunner().invoke(command, list(map(str, words)), catch_exceptions=False)


def ranked(*ranks, spread=0):
    return [
        SimpleNamespace(bot=bot, rank=rank, rank_low=max(1, rank - spread), rank_high=min(len(ranks), rank + spread))
        for bot, rank in zip("abcd", ranks, strict=False)
    ]


@pytest.fixture(scope="module")
def cup(tmp_path_factory):
    file = contest(tmp_path_factory.mktemp("cup"))
    api.tournament(file, output=file.parent / "out")
    return file.parent / "out"


def test_the_total_is_the_weighted_mean_of_the_points_for_places():
    columns = [(Fraction(1), ranked(1, 2, 2, 4)), (Fraction(3), ranked(2, 1)), (Fraction(0), ranked(3, 2, 1))]
    standings = combine([*columns, (Fraction(5), [])], ["e"])
    totals = [(one.rank, one.bot, one.points) for one in standings]
    assert totals == [(1, "b", 90.625), (2, "a", 62.5), (3, "c", 15.625), (4, "d", 6.25), (5, "e", 0)]
    assert (standings[0].rank_low, standings[0].rank_high) == (1, 1)


def test_equal_totals_share_a_rank_and_unsure_ranks_widen_the_range():
    tied = combine([(Fraction("0.1"), ranked(1, 2)), (Fraction("0.2"), ranked(1, 2)), (Fraction("0.3"), ranked(2, 1))])
    assert [one.rank for one in tied] == [1, 1]
    unsure = combine([(Fraction(1), ranked(1, 2, 3, 4, spread=1))])
    assert all(one.rank_low <= one.rank <= one.rank_high for one in unsure)
    assert unsure[0].rank_high > 1 < unsure[-1].rank_low


def test_a_qualifier_does_not_count_and_sends_its_best_to_the_final(cup):
    results = api.results(cup)
    rows = list(results.standings())
    finalists = [row for row in rows if row["rank_heat"] in (1, 2)]
    assert rows[0]["points"] == 100
    assert all(row["rank"] == row["rank_final"] for row in finalists)
    assert all((row["points"], row["status_final"]) == (0, "absent") for row in rows[len(finalists) :])
    assert (rows[-1]["bot"], rows[-1]["status_heat"]) == ("expert", "disqualified")
    assert results.complete
    assert list(results.tournaments) == ["heat", "final"]
    assert [game["tournament"] for game in results.games()][:7] == [*["heat"] * 6, "final"]
    assert not (cup.parent / "elsewhere").exists()


def test_the_reports_agree_and_keep_names_as_text(cup):
    for format, name in (("json", "leaderboard.json"), ("csv", "leaderboard.csv"), ("html", "index.html")):
        assert arena("report", cup, "--format", format).output == (cup / name).read_text()
    assert f"'{NAME}" in (cup / "leaderboard.csv").read_text()
    assert "<b>" not in (cup / "index.html").read_text() + (cup / "leaderboard.md").read_text()


def test_the_pages_that_it_links_to_lie_beside_it_and_its_folder_can_move(cup, tmp_path):
    links = set(re.findall('<a href="(.*?)"', (cup / "index.html").read_text()))
    assert links == {"1-heat.html", "2-final.html"}
    assert (cup / "2-final.html").read_bytes() == (cup / "final/index.html").read_bytes()
    moved = api.results(shutil.copytree(cup, tmp_path / "moved"))
    assert moved.tournaments["heat"].path.is_relative_to(tmp_path)
    assert moved.to_json() == api.results(cup).to_json()


def test_what_is_for_one_tournament_is_refused(cup):
    file = cup.parent / "cup.yaml"
    for words in (["report", cup, "--bot", "greedy"], ["games", cup], ["tournament", file, "--redo", "greedy"]):
        with pytest.raises(SettingError, match=r"one tournament|one of its tournaments"):
            arena(*words)
    with pytest.raises(SettingError, match="this is a championship"):
        api.match(file, "greedy", "random")


def test_a_dry_run_plans_what_it_can_and_writes_nothing(tmp_path):
    output = arena("tournament", contest(tmp_path), "--dry-run").output
    assert "6 games: 6 to play" in output
    assert "It takes bots from heat.yaml" in output
    assert {path.suffix for path in tmp_path.iterdir()} == {".yaml"}


def test_an_interrupted_fresh_start_is_continued_as_one(cup, tmp_path, monkeypatch):
    file, folder = contest(tmp_path), shutil.copytree(cup, tmp_path / "out")

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(tournaments.Coordinator, "play", interrupt)
    with pytest.raises(KeyboardInterrupt) as stopped:
        api.tournament(file, output=folder, fresh=True)
    monkeypatch.undo()
    assert "To continue" in stopped.value.__notes__[0]
    assert [one["games"] for one in api.results(folder).to_json()["tournaments"]] == [0, 0]
    assert "won" not in str(api.results(folder))
    assert api.tournament(file, output=folder).complete
    assert [len(list((folder / name).glob("earlier-*"))) for name in (".", "elsewhere", "final")] == [1, 1, 1]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"tournaments": ["cup.yaml"]}, "cup.yaml -> cup.yaml"),
        ({"tournaments": ["other.yaml"]}, "cup.yaml -> other.yaml -> cup.yaml"),
        ({"tournaments": ["heat.yaml", "heat.yaml"]}, "listed twice"),
        ({"tournaments": ["final.yaml", "heat.yaml"]}, "played after it"),
        ({"tournaments": []}, "from 1 to 100 files"),
        ({"tournaments": ["gone.yaml"]}, "does not exist"),
        ({"tournaments": [{"weight": 2}]}, "needs a `path`"),
        ({"tournaments": [{"file": "heat.yaml", "weight": 0}]}, "every weight is 0"),
        *(({"tournaments": [{"file": "heat.yaml", "weight": bad}]}, "weight must") for bad in (-1, "nan", "1/0", [1])),
        ({"tournaments": ["heat.yaml"], "rounds": 2}, "takes only name, tournaments, output"),
        ({"tournaments": ["heat.yaml"], "output": "elsewhere"}, "output folder of the championship"),
    ],
)
def test_a_wrong_file_is_refused(tmp_path, keys, words):
    file = contest(tmp_path)
    write(tmp_path / "other.yaml", tournaments=["cup.yaml"])
    with pytest.raises(SettingError, match=words):
        load_championship(write(file, **keys)).load_tournaments()
