import json
import shutil
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from arena.authoring.compare import compare_bots
from arena.authoring.tuning.parameters import Parameter
from arena.authoring.tuning.spsa import Spsa
from arena.authoring.tuning.steps import StepGames
from arena.authoring.tuning.tune import TuningObserver, tune_bot
from arena.config.overrides import config_for, entries_for, override
from arena.entries.entry import Entry
from arena.errors import SettingError
from arena.games.embedding import embedded
from arena.reports.tuning import render_tuning, tuning_svg
from arena.store.metadata import BotVersion
from arena.store.reader import open_results
from arena.tournament.seeds import Seeds

CAREFUL = Entry("careful", Path(__file__).with_name("careful.py"))
CARE = Parameter("care", 0.0, 0.0, 1.0)
CONFIG = replace(override(config_for("remainder"), ["target=40..90"], move_time=30), workers=2)


class Listener(TuningObserver):
    """Keeps what it is told, and interrupts the search after `stop` games."""

    def __init__(self, stop=None):
        self.said, self.stop = [], stop

    def warn(self, message):
        self.said.append(message)

    note = warn

    def searched(self, games, values):
        if self.stop and games >= self.stop:
            raise KeyboardInterrupt


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tuned")
    return tune_bot(CONFIG, CAREFUL, [CARE], 120, seed=1, output=folder), folder


def test_a_real_bot_gets_stronger_within_the_budget(unbroken):
    result, folder = unbroken
    assert result.params["care"] > 0.6
    assert (result.gained, result.games, result.comparison.games, result.warnings) == (True, 120, 30, ())
    with open_results(folder) as stored:
        settings = {bot.name: stored.metadata.bot_settings[bot.version]["params"] for bot in stored.metadata.bots}
        assert stored.count() == 30
    assert settings == {"start": {"care": "0.0"}, "tuned": {"care": str(result.params["care"])}}


def test_repeats_are_not_passed_off_as_fresh_evidence(unbroken):
    result = replace(unbroken[0], comparison=replace(unbroken[0].comparison, pairs=(0, 0, 0, 0, 5), repeats=20))
    assert result.reasons[0].endswith("in 30 fresh games, of which 10 count and the rest are repeats.")


def test_the_drawings_show_the_value_rising_and_keep_a_name_as_text(unbroken):
    result = replace(unbroken[0], parameters=(replace(CARE, name="<b>&"),))
    bars = render_tuning(result).splitlines()[2].split()[-1]
    assert bars[0] == "▁" < bars[-1]
    svg = ElementTree.fromstring(tuning_svg(result))
    heights = [float(point.split(",")[1]) for point in svg.find(".//{*}polyline").get("points").split()]
    assert heights[0] > heights[-1]
    assert svg.find(".//{*}text").text.startswith("<b>&: from 0.0")


def test_a_search_that_is_stopped_in_mid_line_continues_to_the_same_result_with_other_workers(unbroken, tmp_path):
    with pytest.raises(KeyboardInterrupt) as stop, embedded():
        tune_bot(
            replace(CONFIG, workers=1), CAREFUL, [CARE], 120, seed=1, output=tmp_path, fresh=True, observer=Listener(30)
        )
    assert stop.value.__notes__[1] == "To continue, call it again without fresh."
    assert "care=" in stop.value.__notes__[0]
    log = tmp_path / "tuning.jsonl"
    log.write_bytes(log.read_bytes()[:-9])
    listener = Listener()
    assert tune_bot(CONFIG, CAREFUL, [CARE], 120, output=tmp_path, observer=listener) == unbroken[0]
    assert "stored" in listener.said[0]
    assert log.read_text() == (unbroken[1] / "tuning.jsonl").read_text()


def test_a_folder_with_another_tuning_or_a_damaged_one_is_refused_and_kept(unbroken, tmp_path):
    folder = shutil.copytree(unbroken[1], tmp_path / "copy")
    log = folder / "tuning.jsonl"
    with pytest.raises(SettingError, match=r"--param care was 0.0:0.0..1.0, and is now 0.0:0.0..2.0"):
        tune_bot(CONFIG, CAREFUL, [replace(CARE, high=2.0)], 120, output=folder)
    with pytest.raises(SettingError, match="holds a tuning"):
        compare_bots(CONFIG, CAREFUL, replace(CAREFUL, name="other"), output=folder)
    log.write_text(damaged := log.read_text().replace('"lead"', '"le"', 1))
    with pytest.raises(SettingError, match=r"line 2 of .* is damaged"):
        tune_bot(CONFIG, CAREFUL, [CARE], 120, output=folder)
    assert log.read_text() == damaged


def test_a_bot_that_ignores_its_parameter_is_noticed_and_gains_nothing():
    (greedy,), listener = entries_for(CONFIG, ["builtin:greedy"]), Listener()
    result = tune_bot(CONFIG, greedy, [CARE], 56, seed=1, observer=listener)
    assert (result.gained, result.params) == (False, {"care": 0.0})
    assert result.reasons[0].startswith("Nothing was gained")
    for said in ("\n".join(listener.said), "\n".join(result.warnings)):
        assert 'never mention "care"' in said
        assert "seems to ignore its parameters" in said


def test_crashes_are_shown_with_their_values_and_the_search_moves_away_from_them():
    opponents = entries_for(CONFIG, ["builtin:random"])
    result = tune_bot(CONFIG, CAREFUL, [Parameter("risk", 0.85, 0.0, 1.0)], 40, against=opponents, seed=1)
    assert result.forfeits > 0
    assert result.params["risk"] < 0.85
    assert "crash with risk=1.0" in result.warnings[0]
    assert "too risky" in result.warnings[0]
    assert json.loads(json.dumps(result.to_json()))["gained"] is False


def test_a_bot_that_forfeits_whatever_its_values_stops_the_search():
    with pytest.raises(SettingError, match="forfeited all of its first 40 games"):
        tune_bot(CONFIG, CAREFUL, [Parameter("risk", 2, 1, 3)], 4000, seed=1)


@pytest.mark.parametrize("opponents", [[], [BotVersion("other", "2")]])
@pytest.mark.parametrize("reuse", [False, True])
def test_a_step_shares_its_start_and_with_reuse_each_seating_has_its_own_deal(opponents, reuse):
    config = config_for("twoormore")
    spsa, seeds = Spsa([CARE], 100, 1), Seeds(1, config.game, config.settings)
    games = StepGames(spsa, BotVersion("bot", "1", reuse), (("style", "bold"),), opponents, 2, seeds, 51, reuse)
    jobs = list(games.jobs())
    step = [job for job in jobs if job.setup.round == 51]
    assert len(jobs) == spsa.ahead * len(step)
    assert len({job.setup.bots for job in step}) == len(step) == (4 if opponents else 2)
    assert len({job.setup.deal for job in step}) == (len(step) if reuse else 1)
    assert dict(step[0].params[0]).keys() == {"style", "care"}
    assert not list(games.jobs())
