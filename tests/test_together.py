"""Features in pairs: each pair works, or is refused before play with the reason."""

import json
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest

from arena import api
from tests.compatibility.driving import Arena, credentials
from tests.compatibility.visiting import caught_up
from tests.hosting.referee_program.contests import write_contest

EXAMPLES = Path(__file__).parents[1] / "examples"
SMALL = {"rounds": 1, "workers": 1, "seed": 2**80, "limits": {"move": "1 min", "startup": "1 min"}}
SKIRMISH = SMALL | {"game": str(EXAMPLES / "skirmish"), "options": {"turns": 3}}
ENGINES = ("stockfish", "ethereal-chess", "toga2")


def write(file, keys):
    file.write_text(json.dumps(keys))
    return file


@pytest.fixture(scope="module")
def knockout(need, tmp_path_factory):
    need(find_spec("chess"), "the chess extra")
    engines = [need(shutil.which(name) or shutil.which(name, path="/usr/games"), name) for name in ENGINES]
    keys = SMALL | {"game": "chess", "format": "knockout", "options": {"maxmoves": 3}, "bots": engines}
    file = write(tmp_path_factory.mktemp("chess") / "chess.yaml", keys | {"limits": {"depth": 1, "startup": "1 min"}})
    api.tournament(file)
    return file


def test_an_upload_plays_a_free_form_game_in_a_league(need, tmp_path):
    need(all(map(find_spec, ("fastapi", "uvicorn", "websockets", "httpx"))), "the serve extra")
    write(tmp_path / "league.yaml", SKIRMISH | {"bots": ["builtin:hunter"]})
    with Arena(tmp_path).serving("league.yaml") as http:
        need(not http.get("/league.json").json()["closed"], "the full sandbox")
        starter = http.get("/starter.py").content
        assert http.post("/bots?filename=ada.py", content=starter, headers=credentials()).json()["accepted"]
        caught_up(http, ["hunter", "ada"])
    results = api.results(tmp_path / "league.yaml")
    assert [(row["games"], row["forfeits"]) for row in results.standings()] == [(2, 0), (2, 0)]
    assert [len(row["move"].split()) for row in results.moves() if row["bot"] == "ada"] == [8] * 6


def test_engines_whose_games_are_all_drawn_finish_a_knockout(knockout):
    standings = list(api.results(knockout).standings())
    assert [(row["rank"], row["forfeits"]) for row in standings] == [(1, 0), (2, 0), (3, 0)]
    assert sum(row["draws"] for row in standings) == 8


def test_an_engine_cannot_qualify_for_another_game(knockout, tmp_path):
    final = {"game": "modulo", "bots": [{"from": knockout, "top": 2}]}
    with pytest.raises(api.SettingError, match="speaks uci, so it cannot play modulo"):
        api.tournament(final, output=tmp_path)


def test_a_range_that_an_engine_does_not_take_is_not_tuned(knockout):
    with pytest.raises(api.SettingError, match='too wide: stockfish cannot take "60" for "Skill Level"'):
        api.tune(knockout, "stockfish", param={"Skill Level": (5, 0, 60)}, games=20)


def test_a_tuning_under_a_referee_program_finds_the_better_argument(tmp_path, capfd):
    file = write_contest(tmp_path, {"say": 'echo "$1"'}, rank_by="score")
    bot = {"path": tmp_path / "say.sh", "args": ["{number}"]}
    tuned = api.tune(file, bot | {"params": {"number": 3}}, param={"number": (3, 1, 9)}, games=20, seed=1, workers=1)
    assert tuned.params["number"] > 3
    assert tuned.comparison.to_json()["wins"] == tuned.comparison.games
    assert "count only wins" in tuned.warnings[0]
    assert capfd.readouterr() == ("", "")


def test_a_match_says_why_a_referees_replay_is_not_saved(tmp_path):
    (tmp_path / "referee.sh").write_text('head -c 17000000 /dev/zero > "$1"; echo 1; echo 2')
    game = {"game": {"path": tmp_path / "referee.sh", "referee": "sh referee.sh {replay} {bots}"}}
    bot = {"command": "true"}
    played = api.match(game, bot, bot, replay=tmp_path / "replay")
    assert any("the limit is 16 MB, so" in warning for warning in played.warnings)


def test_a_championship_takes_each_tournaments_own_ranking(tmp_path):
    """Defecting wins every game, and two bots that cooperate score more."""
    bots = ["builtin:defector", "builtin:grudger", "builtin:tit_for_tat"]
    keys = SMALL | {"game": str(EXAMPLES / "dilemma"), "options": {"turns": 10, "noise": 0}, "bots": bots}
    files = [write(tmp_path / "score.yaml", keys), write(tmp_path / "wins.yaml", keys | {"rank_by": "points"})]
    cup = api.tournament({"tournaments": [{"path": files[0], "weight": 3}, files[1]]}, output=tmp_path / "cup")
    last = list(cup.standings())[-1]
    assert (last["bot"], last["rank_score"], last["rank_wins"]) == ("defector", 3, 1)


def test_a_comparison_warns_that_it_counts_wins_where_a_game_ranks_by_score(capfd):
    bots = ("builtin:defector", "builtin:grudger")
    compared = api.compare(EXAMPLES / "dilemma", *bots, option={"turns": 2}, max_games=2, workers=1)
    assert any("ranked by score, but compare and tune count only wins" in one for one in compared.warnings)
    assert capfd.readouterr() == ("", "")
