import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from arena.authoring.compare import compare_bots
from arena.config.overrides import config_for, entries_for, override
from arena.errors import SettingError
from arena.store.reader import open_results


def test_a_match_prints_the_game_record_and_its_trace_apart(arena):
    words = ("builtin:greedy", "builtin:greedy", "--option", "target=10", "--option", "Divisors=3,4", "--trace")
    done = arena("match", "remainder", *words, "--format", "json")
    record = json.loads(done.stdout)
    assert (record["round"], record["options"]) == (1, {"target": 10, "divisors": [3, 4]})
    assert [(seat["bot"], seat["score"], seat["rank"]) for seat in record["players"]] == [
        *(("greedy", 2, 1), ("greedy-2", 2, 1))
    ]
    for line in ("0 > arena 1", "1 < ready", "0 < move 4", "1 > played 0 4", "1 > end 1 1"):
        assert line in done.stderr.splitlines()


def test_the_printed_seed_plays_the_same_hidden_deal_again(arena):
    words = ("match", "twoormore", *["builtin:random"] * 3, "--option", "patience=2")
    first = arena(*words)
    seed = first.stderr.split("--seed ")[1].split()[0]
    moves = first.stdout.partition("Slowest move")[0]
    assert "flips" in moves
    assert arena(*words, "--seed", seed).stdout.partition("Slowest move")[0] == moves


def test_a_forfeit_is_explained_and_is_no_error(arena, tmp_path):
    (tmp_path / "bad.sh").write_text("echo ready; while read -r w _; do [ $w = go ] && echo 'move 99'; done")
    assert "bad forfeited (illegal)" in arena("match", "remainder", "bad.sh", "builtin:random").stdout


def test_a_bot_that_never_starts_is_a_wrong_setting(arena, tmp_path):
    (tmp_path / "bad.py").write_text("def (")
    done = arena("match", "remainder", "bad.py", "builtin:random", code=2)
    assert (done.stdout, "SyntaxError" in done.stderr) == ("", True)


@pytest.mark.parametrize(("option", "divisors"), [("3", [1, 2, 3]), ("[20]", [20]), ("2,3,5", [2, 3, 5])])
def test_an_option_is_read_as_in_the_file(option, divisors):
    assert override(config_for("remainder"), [f"divisors={option}"]).settings["divisors"] == divisors


@pytest.mark.parametrize(
    ("option", "cure"), [("target", "NAME=VALUE"), ("targt=5", '"target"'), ("target=x", "number")]
)
def test_a_wrong_option_gets_its_cure(option, cure):
    with pytest.raises(SettingError, match=cure):
        override(config_for("remainder"), [option])


def test_bots_of_one_name_are_told_apart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("new", "old"):
        Path(folder).mkdir()
        Path(folder, "bot.py").touch()
    entries = entries_for(config_for("twoormore"), ["new/bot.py", "old/bot.py", "new/bot.py", "builtin:random"])
    assert [entry.name for entry in entries] == ["new/bot", "old/bot", "new/bot-2", "random"]


def test_a_game_from_a_book_is_played_again_without_the_book(arena, tmp_path, need):
    need(find_spec("chess"), "the chess extra")
    (tmp_path / "book.epd").write_text("4k3/8/8/8/8/8/8/R3K3 w - -\n4k3/8/8/8/8/8/8/4K2R w - -\n")
    config = override(config_for("chess"), [f"openings={tmp_path / 'book.epd'}", "maxmoves=3"], move_time=30)
    compare_bots(config, *entries_for(config, ["builtin:random"] * 2), max_games=4, output=tmp_path / "out")
    (tmp_path / "book.epd").unlink()
    with open_results(tmp_path / "out") as stored:
        games = sorted(stored.records(), key=lambda game: game.round)
    assert games[0].options == games[1].options != games[2].options == games[3].options
    done = arena("match", "--like", "out", games[3].id, "builtin:random", "builtin:random", "--format", "json")
    assert [move["move"] for move in json.loads(done.stdout)["moves"]] == [move.move for move in games[3].moves]


def test_a_shipped_game_does_not_wait_for_the_loaders_of_other_games():
    code = "import sys; from arena.games.registry import *; game_warning(load_game('modulo'), ''); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "arena.games.builtin.modulo" in modules
    assert not {"arena.games.adapters.plugin.loading", "arena.games.folders.parts"} & set(modules)
