import shutil
from dataclasses import replace

import pytest

from arena.authoring.compare import ComparisonObserver, compare_bots
from arena.config.overrides import config_for, entries_for, override
from arena.errors import SettingError
from arena.rating.sprt import Hypotheses
from arena.reports.report import read_report
from arena.store.reader import open_results
from arena.tournament.plan import load_previous_run
from tests.tournament.cups import Cup

CONFIG = replace(override(config_for("remainder"), ["target=40..90"], move_time=30), workers=2)
BOTS = entries_for(CONFIG, ["builtin:greedy", "builtin:random"])


class Stopper(ComparisonObserver):
    def compared(self, result):
        if result.games:
            raise KeyboardInterrupt


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compared")
    return compare_bots(CONFIG, *BOTS, seed=1, output=folder), folder


@pytest.fixture
def folder(unbroken, tmp_path):
    return shutil.copytree(unbroken[1], tmp_path / "copy")


def reported(folder):
    with open_results(folder) as results:
        return read_report(results)


def test_a_stopped_comparison_claims_no_verdict_and_continues_to_the_same_one_with_other_workers(unbroken, tmp_path):
    with pytest.raises(KeyboardInterrupt) as stop:
        compare_bots(replace(CONFIG, workers=1), *BOTS, seed=1, output=tmp_path, fresh=True, observer=Stopper())
    assert stop.value.__notes__[-1] == "To continue, run the same command again without --fresh."
    stopped = reported(tmp_path)
    assert stopped.status == "unfinished"
    assert stopped.findings[0].startswith(f"The comparison has no verdict yet, after {stopped.leaderboard.games} games")
    assert compare_bots(CONFIG, *BOTS, output=tmp_path) == unbroken[0]
    report = reported(tmp_path)
    assert (report.status, report.leaderboard.games) == ("complete", unbroken[0].games)
    assert report.findings[0].startswith("Verdict on greedy: stronger.")


def test_a_stronger_bot_is_accepted_after_few_games(unbroken):
    result = unbroken[0]
    assert result.passed
    assert 30 < result.games < 100
    assert 0 < result.interval[0] < result.elo < result.interval[1]


def test_other_error_rates_judge_the_stored_games_again(unbroken, folder):
    result = compare_bots(CONFIG, *BOTS, Hypotheses(alpha=0.4), output=folder)
    assert reported(folder).leaderboard.games == result.games < unbroken[0].games
    with open_results(folder) as after, open_results(unbroken[1]) as before:
        assert after.last == before.last


def test_a_changed_setting_is_refused_by_name(folder):
    with pytest.raises(SettingError, match=r"(?s)options.target was 40..90, and is now 50\n.*--seed was 1.*--fresh"):
        compare_bots(override(CONFIG, ["target=50"]), *BOTS, seed=2, output=folder)


def test_a_changed_bot_begins_a_new_comparison_and_the_old_one_is_kept(unbroken, folder):
    compare_bots(CONFIG, replace(BOTS[0], args=("new",)), BOTS[1], max_games=2, output=folder)
    (earlier,) = folder.glob("earlier-*")
    assert (reported(folder).leaderboard.games, reported(earlier).leaderboard.games) == (2, unbroken[0].games)


def test_a_tournament_and_a_comparison_never_share_a_folder(folder, tmp_path):
    with pytest.raises(SettingError, match="holds a comparison"):
        load_previous_run(replace(CONFIG, output=folder), fresh=False)
    cup = Cup(tmp_path / "cup")
    with cup.coordinator():
        pass
    with pytest.raises(SettingError, match="results of a tournament"):
        compare_bots(CONFIG, *BOTS, output=cup.output, fresh=True)


def test_a_page_of_the_users_own_is_never_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SettingError, match="would be overwritten"):
        compare_bots(CONFIG, *BOTS, output=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]
