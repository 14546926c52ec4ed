import json
from dataclasses import replace

from arena.games.builtin.remainder import Remainder
from arena.rating.result import Result
from arena.reports.page import report_page
from arena.reports.report import read_report
from arena.reports.sample import ReplayBudget, sample_replays
from arena.reports.summary import ResultSummary
from arena.store.reader import open_results
from tests.reports.cups import data_of, page_of

AMPLE = ReplayBudget(games=1000, pictures=10**6, positions=0, bytes=10**7)


def sample_of(folder, **limits):
    with open_results(folder) as results:
        summary = ResultSummary(results.results())
        board = read_report(results, summary.tally).leaderboard
        return sample_replays(results, results.game, board, summary, replace(AMPLE, **limits)).replays


def test_a_small_tournament_is_embedded_whole(cup):
    data = data_of(page_of(cup))
    assert len(data["replays"]) == len(data["games"]) == 56
    assert data["sample"] == ""


def test_a_large_tournament_states_its_sample_and_the_command_for_the_rest(crowd):
    data = data_of(page_of(crowd))
    assert f"all 3,000 games and replays a sample of {len(data['replays'])}" in data["sample"]
    assert "arena replay" in data["sample"]


def test_the_sample_has_each_bots_forfeits_and_losses_and_the_greatest_upset(crowd):
    data = data_of(page_of(crowd))
    standings = data["overview"]["standings"]
    seats = [player for replay in data["replays"] for player in replay["players"]]
    assert {seat["bot"] for seat in seats if seat["forfeit"]} == {row["bot"] for row in standings if row["forfeits"]}
    assert {seat["bot"] for seat in seats if seat["rank"] == 2} == {row["bot"] for row in standings if row["losses"]}

    def gap(game):
        _, _, places, ranks, _, forfeits = game
        return 0 if forfeits else standings[places[ranks.index(2)]]["mu"] - standings[places[ranks.index(1)]]["mu"]

    assert max(data["games"], key=gap)[0] in {replay["id"] for replay in data["replays"]}


def test_the_leaders_meetings_come_first(cup):
    data = data_of(page_of(cup))
    first = {player["bot"] for player in data["replays"][0]["players"]}
    assert first == {standing["bot"] for standing in data["overview"]["standings"][:2]}


def test_the_sample_keeps_to_each_budget(cup):
    assert len(sample_of(cup, games=5)) == 5
    assert 10_000 < sum(map(len, sample_of(cup, bytes=20_000))) < 20_000
    assert 50 < sum(len(json.loads(replay)["steps"]) for replay in sample_of(cup, pictures=100)) <= 100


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
