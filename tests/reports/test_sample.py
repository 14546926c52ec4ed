import json
import shutil
from dataclasses import asdict, replace
from types import SimpleNamespace

import pytest

from arena.games.builtin.remainder import Remainder
from arena.games.builtin.remainder.solver.chooser import AnalysisChooser
from arena.games.solver import Review
from arena.rating.result import Result
from arena.reports.files import write_reports
from arena.reports.game_text import review_summary
from arena.reports.page import report_page
from arena.reports.published import read_published
from arena.reports.render import render_results
from arena.reports.replay_order import order_by_interest
from arena.reports.report import read_report
from arena.reports.sample import Occasion, ReplayBudget, sample_replays
from arena.reports.summary import ResultSummary
from arena.store.reader import open_results
from benchmarks.made_up import store_made_up
from tests.reports.cups import data_of, page_of

AMPLE = ReplayBudget(games=1000, pictures=10**6, positions=0, bytes=10**7)


def sample_of(folder, published=None, **limits):
    with open_results(folder) as results:
        summary = ResultSummary(results.results())
        board = read_report(results, summary.tally).leaderboard
        return sample_replays(results, results.game, board, summary, replace(AMPLE, **limits), published).replays


def as_published(folder, replay):
    (page := folder / "old.html").write_text(
        f'<script type="application/json" id="data">{{"replays":[{replay}]}}</script>'
    )
    return read_published(page)


def test_a_small_tournament_is_embedded_whole(cup):
    data = data_of(page_of(cup))
    assert len(data["replays"]) == len(data["games"]) == 56
    assert data["sample"] == ""


def test_a_large_tournament_states_its_sample_and_the_command_for_the_rest(crowd):
    data = data_of(page_of(crowd))
    assert f"all 3,000 games and replays a sample of {len(data['replays'])}" in data["sample"]
    assert "arena replay" in data["sample"]


def test_each_bots_forfeits_and_losses_and_the_greatest_upset_come_before_the_rest(crowd):
    with open_results(crowd) as results:
        summary = ResultSummary(results.results())
        board = read_report(results, summary.tally).leaderboard
    first, mu = order_by_interest(board, summary).first, {row.bot: row.mu for row in board.standings}
    assert {game.bots[0] for game in first if game.forfeits} == {row.bot for row in board.standings if row.forfeits}
    assert {game.bots[game.ranks.index(2)] for game in first} == {row.bot for row in board.standings if row.losses}

    def gap(game):
        return 0 if game.forfeits else mu[game.bots[game.ranks.index(2)]] - mu[game.bots[game.ranks.index(1)]]

    assert max(summary.listed, key=gap) in first


def test_the_leaders_meetings_come_first(cup):
    data = data_of(page_of(cup))
    first = {player["bot"] for player in data["replays"][0]["players"]}
    assert first == {standing["bot"] for standing in data["overview"]["standings"][:2]}


def test_the_sample_keeps_to_each_budget(cup):
    assert len(sample_of(cup, games=5)) == 5
    assert 10_000 < sum(map(len, sample_of(cup, bytes=20_000))) < 20_000
    assert 50 < sum(len(json.loads(replay)["steps"]) for replay in sample_of(cup, pictures=100)) <= 100


def replays_in(page):
    return {replay["id"]: replay for replay in data_of(page)["replays"]}


@pytest.fixture(scope="module")
def few(tmp_path_factory):
    """More games of the default Remainder than an interrupted run replays."""
    store_made_up(folder := tmp_path_factory.mktemp("few") / "out", "remainder", bots=4, games=60)
    return folder


def test_a_page_on_request_has_every_game_checked_whole_and_later_runs_keep_them(few):
    write_reports(few, Occasion.INTERRUPT)
    assert len(replays_in(page_of(few))) == 40
    with open_results(few) as results:
        page = render_results(results, None, "html")
    asked = replays_in(page)
    assert len(asked) == 60
    assert all(replay["checked"] for replay in asked.values() if replay["review"])
    (few / "index.html").write_text(page, encoding="utf-8")
    for occasion in (Occasion.INTERRUPT, Occasion.END_OF_RUN):
        write_reports(few, occasion)
        assert replays_in(page_of(few)) == asked


def budget_of(folder, bots, games, occasion=Occasion.END_OF_RUN, thinking_ms=0):
    with open_results(folder) as results:
        board = replace(read_report(results).leaderboard, games=games, standings=())
    metadata, summary = SimpleNamespace(bots=range(bots), reuse=False), SimpleNamespace(thinking_ms=thinking_ms)
    return ReplayBudget.for_page(metadata, board, summary, 10**7, occasion)


def test_each_of_four_quick_bots_has_losses_checked_whole_after_a_run(few):
    replays = list(map(json.loads, sample_of(few, games=12, positions=budget_of(few, 4, 60).positions)))
    checked = [replay for replay in replays if replay["checked"]]
    assert len({seat["bot"] for replay in checked for seat in replay["players"] if seat["rank"] == 2}) == 4


def test_two_quick_bots_get_a_small_budget_but_each_entrant_of_a_field_a_share(cup):
    two = budget_of(cup, 2, 12_000)
    assert (two.games, two.positions) == (95, 21_000)
    assert budget_of(cup, 12, 1_100).games == 1_190


@pytest.mark.parametrize("occasion", [Occasion.END_OF_RUN, Occasion.REQUEST])
@pytest.mark.parametrize(("bots", "games"), [(2_000, 20_000), (200, 1_000_000)])
def test_a_very_large_tournament_is_reviewed_without_the_value_table(few, monkeypatch, occasion, bots, games):
    monkeypatch.setattr(AnalysisChooser, "table_of", lambda *_: pytest.fail("A table was filled."))
    budget = budget_of(few, bots, games, occasion, thinking_ms=10**9)
    assert json.loads(sample_of(few, **asdict(budget) | {"games": 1})[0])["review"]


def test_a_published_replay_stays_after_many_games_were_too_long_and_loses_no_marks(few, monkeypatch):
    monkeypatch.setattr("arena.reports.sample._MAX_SKIPPED", 1)
    last = sample_of(few)[-1]
    assert sample_of(few, as_published(few, last), pictures=1) == [last]
    (deep,) = sample_of(few, games=1, positions=3_000)
    (shallow,) = sample_of(few, games=1, positions=30)
    assert 0 < json.loads(deep)["unchecked"] < json.loads(shallow)["unchecked"]
    assert sample_of(few, as_published(few, deep), games=1, positions=30) == [deep]
    assert sample_of(few, as_published(few, shallow), games=1, positions=3_000) == [deep]


def test_a_published_forfeit_with_no_moves_is_not_taken_for_another_deal(cup, tmp_path):
    moveless = next(text for text in sample_of(cup) if not any(step["moves"] for step in json.loads(text)["steps"]))
    assert moveless in sample_of(cup, as_published(tmp_path, moveless.replace(" wins", " STALE")))


def test_a_published_replay_is_drawn_again_if_another_record_has_its_id(cup, tmp_path):
    folder = shutil.copytree(cup, tmp_path / "out")
    stale = page_of(cup).replace('"stamp":"', '"stamp":"0').replace(" wins", " STALE")
    (folder / "index.html").write_text(stale, encoding="utf-8")
    write_reports(folder, Occasion.INTERRUPT)
    assert replays_in(page_of(folder)).keys() == replays_in(page_of(cup)).keys()
    assert "STALE" not in page_of(folder)


@pytest.mark.parametrize(
    "data", ["", "[]", "{", '{"replays":[1]}', '{"replays":[{"id":[]}]}', pytest.param("[" * 100_000, id="deep")]
)
def test_a_damaged_page_has_published_nothing(tmp_path, data):
    (page := tmp_path / "index.html").write_text(f'<script type="application/json" id="data">{data}</script>')
    assert read_published(page) == {}


def test_a_partial_check_is_told_in_steps_where_seats_move_together():
    steps = [1, 1, 2, 2, 3, 3]
    assert "from step 2 to the end" in review_summary(Review((), 2, 0), steps)
    assert "from part of step 2 to the end" in review_summary(Review((), 3, 0), steps)


def test_past_the_first_games_only_new_outcomes_are_listed():
    usual = (Result(str(number), 1, ("ada", "bob"), (1, 2)) for number in range(6_000))
    summary = ResultSummary([*usual, Result("upset", 1, ("ada", "bob"), (2, 1))])
    assert len(summary.listed) == 5_001
    assert summary.listed[-1].id == "upset"


def test_a_game_whose_drawing_is_faulty_still_gets_its_leaderboard(cup, caplog):
    class Faulty(Remainder):
        def picture(self, state, viewer):
            raise RuntimeError("no picture")

    with open_results(cup) as results:
        results.game = Faulty()
        summary = ResultSummary(results.results())
        data = data_of(report_page(results, read_report(results, summary.tally), summary).text)
    assert len(data["overview"]["standings"]) == 8
    assert "could not be replayed" in data["sample"]
    assert "no picture" in caplog.text
