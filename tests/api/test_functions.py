"""What the functions of `arena.api` take and give."""

import inspect
import json
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import numpy
import pytest
from click.testing import CliRunner

from arena import api
from arena.cli import match, report

NAME = "<b>$x$</b>&"
BOTS = [{"name": NAME, "path": "builtin:greedy"}, "builtin:random"]
HALF, HUGE = "\ud800.yaml", 10**5000
DOCS = (Path(__file__).parents[2] / "docs/python.md").read_text()


@pytest.fixture(scope="module")
def cup(tmp_path_factory):
    keys = {"game": "remainder", "rounds": numpy.int64(2), "options": {"target": (20, 30)}, "bots": BOTS}
    return api.tournament(keys | {"limits": {"move": 30}}, output=tmp_path_factory.mktemp("cup"), workers=1)


@pytest.mark.parametrize("name", ["tournament", "match", "compare", "tune"])
def test_the_keywords_are_the_flags_and_are_documented(name):
    flags = {one.opts[0] for one in import_module(f"arena.cli.{name}").command.params if one.opts[0][0] == "-"}
    parameters = inspect.signature(getattr(api, name)).parameters.values()
    keywords = {one.name for one in parameters if one.kind is one.KEYWORD_ONLY}
    spelt = {f"--{keyword.strip('_').replace('_', '-')}" for keyword in keywords}
    assert spelt == flags - {"--format", "--dry-run"} | {"--quiet"}
    row = next(line for line in DOCS.splitlines() if line.startswith(f"| `{name}("))
    assert set(row.split("|")[2].replace("`", "").split()) == keywords


def test_the_streams_are_flat_and_agree_with_the_command(cup, need):
    need(find_spec("pandas"), "pandas")
    frame = import_module("pandas").DataFrame
    games, moves, standings = frame(cup.games()), frame(cup.moves()), frame(cup.standings(rank_by="points"))
    assert (len(games), set(games.option_target), cup.complete) == (4, {20, 30}, True)
    assert moves.groupby("id").number.max().to_dict() == games.set_index("id").moves.to_dict()
    assert dict(zip(standings.bot, standings.wins, strict=True))[NAME] == sum(games.winner == NAME)
    assert len(list(cup.games(bot="random", lost=True))) == sum(games.winner == NAME)
    rows = [*cup.games(), *cup.moves(), *cup.standings()]
    assert all(isinstance(value, str | int | float | None) for row in rows for value in row.values())
    assert str(api.results(cup.path)) == CliRunner().invoke(report.command, [str(cup.path)]).stdout


def test_a_stored_game_is_played_again_and_names_stay_text_in_a_notebook(cup):
    first = next(game for game in cup.games() if game["bot_0"] == NAME)
    again = api.match(*BOTS, like=(cup.path, first["id"]))
    assert [row["move"] for row in again.moves()] == [row["move"] for row in cup.moves() if row["id"] == first["id"]]
    assert again.winner == first["winner"]
    for html in (cup._repr_html_(), again._repr_html_()):
        assert "&lt;b&gt;$x$&lt;/b&gt;&amp;</td>" in html
        assert "<b>" not in html


def test_a_match_is_the_commands_match():
    played = api.match("remainder", "builtin:random", "builtin:random", option={"target": 25}, move_time=30)
    words = f"remainder builtin:random builtin:random --option target=25 --move-time 30 --seed {played.seed}"
    printed = json.loads(CliRunner().invoke(match.command, [*words.split(), "--format", "json"]).stdout)
    assert (printed["id"], printed["players"]) == (played.to_json()["id"], played.to_json()["players"])


def test_wrong_arguments_are_setting_errors(cup, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pair, loop = ("remainder", "builtin:random", "builtin:random"), {}
    loop["bots"], stored = [loop], (cup.path, next(cup.games())["id"])
    for call, error in [
        (lambda: api.tournament({"game": "remainder", "bots": BOTS, "round": 1}), '^tournament: unknown key "round"'),
        (lambda: api.tournament({"game": print}), "can hold only text"),
        (lambda: api.tournament(loop), "nested over"),
        (lambda: api.tournament({"rounds": range(10**12)}), "over 50,000 values"),
        (lambda: api.tournament(None), "must be a name or a path"),
        (lambda: api.results(tmp_path), "no results"),
        (lambda: api.match(), "needs a game"),
        (lambda: api.match(*pair, seed=-1), "--seed must be"),
        (lambda: api.match(*pair, option={"target": {"a": 1}}), "one value or a list"),
        (lambda: api.match(*pair, like="abc"), "two values"),
        (lambda: api.match(*pair, like=stored), "has 2 seats.* not 3. --like takes the place of GAME"),
        (lambda: api.match(pair[1], like=stored), "has 2 seats.* not 1"),
        (lambda: api.match(*pair[:2], {"path": "builtin:random", "read": "/proc"}), "exposes"),
        (lambda: api.compare(*pair, alpha=float("nan")), "--alpha must be"),
        (lambda: api.compare(*pair, workers=0), "--workers must be"),
        (lambda: api.compare(*pair, cluster="head"), "--cluster must be"),
        (lambda: api.tune(*pair[:2], param={"a": (1, 2)}, games=20), "--param must be"),
        (lambda: api.tune(*pair[:2], param={"a": (1, 0, 2)}, games=20, against=3), "must be a list"),
        (lambda: api.tournament(HALF), "half of a character"),
        (lambda: api.tournament({"game": "remainder", "bots": [HALF]}), "half of a character"),
        (lambda: api.results(Path(HALF)), "half of a character"),
        (lambda: api.compare(*pair, output=HALF), "half of a character"),
        (lambda: api.match(*pair, option={"target": HUGE}), "digits"),
        (lambda: api.match(*pair, option={"target": "9" * 5000}), "target"),
        (lambda: api.match(*pair, option={HUGE: 1}), "digits"),
        (lambda: api.match(*pair, seed=HUGE), "digits"),
        (lambda: api.match(*pair[:2], HUGE), "digits"),
        (lambda: api.tune(*pair[:2], param={"a": (1, 0, HUGE)}, games=20), "digits"),
        (lambda: api.tune(*pair[:2], param=["a=1:0.." + "9" * 5000], games=20), "--param"),
        (lambda: cup.games(bot="nobody"), "there is no bot"),
        (lambda: cup.standings(rank_by="luck"), "--rank-by must be"),
    ]:
        with pytest.raises(api.SettingError, match=error):
            call()
    assert not list(tmp_path.iterdir())
