import json

import pytest

WIN = '{"players": [{"bot": "b", "rank": 2}, {"bot": "a", "rank": 1}]}\n'


def test_one_game_is_rated_as_the_trueskill_package_would(arena):
    document = json.loads(arena("rate", "-", "--format", "json", input=WIN).stdout)
    assert (document["games"], document["complete"], document["excluded"]) == (1, True, [])
    first, second = document["standings"]
    assert (first["bot"], first["rank"], first["wins"], first["margin"], second["losses"]) == ("a", 1, 1, None, 1)
    assert (first["mu"], second["mu"], first["sigma"]) == pytest.approx((29.396, 20.604, 7.171), abs=0.01)


def test_unfinished_games_are_counted_on_standard_error(arena, tmp_path):
    (tmp_path / "games.txt").write_text('[White "007"] [Black "=b"] 1. e4 0-1\n[White "c"] [Black "d"] 1. d4 *\n')
    done = arena("rate", "games.txt", "--format", "csv")
    assert [line.split(",")[:2] for line in done.stdout.splitlines()] == [["rank", "bot"], ["1", "'=b"], ["2", "007"]]
    assert done.stderr == "Warning: skipped 1 unfinished game\n"


def test_a_broken_record_gives_its_line_and_no_leaderboard(arena, tmp_path):
    (tmp_path / "games.jsonl").write_text(WIN + WIN[:30] + "\n" + WIN)
    done = arena("rate", "games.jsonl", code=2)
    assert done.stderr.startswith("Error: games.jsonl:2: this is not valid JSON")
    assert done.stdout == ""


def test_names_and_reasons_cannot_steer_the_terminal(arena):
    players = [{"bot": "\x1b[2J\ud800", "rank": 1}, {"bot": "b", "rank": 2, "forfeit": "\x1b[31m"}]
    shown = arena("rate", "-", input=json.dumps({"players": players})).stdout
    assert "\\x1b[2J\\ud800" in shown
    assert "\x1b" not in shown


def test_a_tournaments_games_give_its_own_leaderboard(arena, tmp_path):
    (tmp_path / "cup.yaml").write_text(
        "game: remainder\noptions: {target: [90, 100]}\nrounds: 4\nseed: 1\n"
        "bots: [builtin:greedy, builtin:random, builtin:lookahead]\n"
    )
    arena("tournament", "cup.yaml", "--output", "out")
    own = json.loads((tmp_path / "out/leaderboard.json").read_text())
    games = arena("games", "out", "--format", "jsonl").stdout
    rated = json.loads(arena("rate", "-", "--format", "json", input=games).stdout)
    assert own["repeats"] > 0
    for key in ("games", "repeats", "standings", "head_to_head", "findings"):
        assert rated[key] == own[key]


def test_several_files_are_ranked_and_anchored_as_the_flags_say(arena, tmp_path):
    (tmp_path / "more.csv").write_text("winner,loser\nb,c\nb,c\n")
    flags = "--rank-by", "points", "--anchor", "c=100", "--format", "json"
    done = arena("rate", "-", "more.csv", "./more.csv", *flags, input=WIN)
    rows = json.loads(done.stdout)["standings"]
    assert [(row["bot"], row["points"]) for row in rows] == [("b", 2), ("a", 1), ("c", 0)]
    assert rows[-1]["elo"] == 100
    assert done.stderr == "Warning: more.csv is given twice, and read once\n"
