"""`match`, `compare` and `tune` of a game whose referee is a program, and may fail."""

from pathlib import Path

import pytest

from arena import api

# The higher number wins. The referee fails on the map `bad`, and on every map while its first line says so.
REFEREE = """broken=
[ "$3" = bad ] || [ -n "$broken" ] && { echo 'no such map' >&2; exit 1; }
echo seen > "$4"
first=$($1); second=$($2)
echo "{\\"ranks\\": [$((first < second)), $((second < first))], \\"test_data\\": {\\"sum\\": $((first + second))}}"
"""
BOTS = [{"name": name, "path": "say.py", "args": ["{n}"], "params": {"n": n}} for name, n in (("big", 9), ("small", 1))]


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("say.py").write_text("import sys\nprint(sys.argv[1])")
    Path("referee.sh").write_text(REFEREE)
    referee = ["sh", "referee.sh", "{bot0}", "{bot1}", "{map}", "{replay}"]
    return {"game": {"referee": referee}, "options": {"map": ["a", "bad", "b"]}, "bots": BOTS, "workers": 1}


def test_a_match_gives_the_referees_result_and_replay_or_fails(game):
    [row] = api.match(game, "small", "big", replay="seen.txt").games()
    assert (row["winner"], row["data_sum"], Path("seen.txt").read_text()) == ("big", 10, "seen\n")
    with pytest.raises(api.GameError, match=r"(?s)is void.*no such map"):
        api.match(game, "small", "big", option={"map": "bad"})
    for keywords in ({"trace": True}, {"move_time": 1}):
        with pytest.raises(api.SettingError, match="the referee"):
            api.match(game, "small", "big", **keywords)


def test_params_that_no_argument_passes_on_are_refused_for_that_bot_alone(game):
    deaf = {"name": "deaf", "path": "say.py", "params": {"n": 5}}
    game["bots"] = [*BOTS, deaf]
    for bot in ("deaf", deaf):
        with pytest.raises(api.SettingError, match=r"put \{n\} in its args"):
            api.match(game, "big", bot)
    assert api.match(game, "big", "small").winner == "big"


def test_a_comparison_stops_for_a_broken_referee_and_leaves_out_void_pairs_once_it_is_mended(game):
    Path("referee.sh").write_text(REFEREE.replace("broken=", "broken=yes"))
    with pytest.raises(api.GameError, match=r"(?s)4 of the first 4 games.*no such map"):
        api.compare(game, "big", "small", output="out")
    Path("referee.sh").write_text(REFEREE)
    outcome = api.compare(game, "big", "small", output="out", max_games=6)
    assert [outcome.to_json()[key] for key in ("games", "void", "wins", "draws", "losses")] == [6, 2, 4, 0, 0]
    assert "no such map" in str(outcome)
    assert [(row["winner"], row["forfeit_0"]) for row in outcome.results().games(forfeits=True)] == [(None, "void")] * 2
    assert api.compare(game, "big", "small", output="out", max_games=6).to_json() == outcome.to_json()


def test_a_tuning_passes_over_void_steps(game):
    with pytest.raises(api.SettingError, match=r"\{m\} in its args"):
        api.tune(game, "small", param="m=1:0..9", games=20)
    with pytest.raises(api.GameError, match="4 of the first 4 games"):
        api.tune(game, "small", param="n=1:0..9", games=20, option={"map": "bad"}, output="out")
    outcome = api.tune(game, "small", param="n=1:0..9", games=20, seed=1, output="out")
    assert outcome.params["n"] > 1
    [warning] = outcome.warnings
    assert "4 games of the search void" in warning
