from dataclasses import replace
from pathlib import Path

import pytest

from arena.config.load import load_config, output_folder
from arena.entries.entry import Entry
from arena.errors import SettingError
from arena.referee.limits import MB, Limits

MINIMAL = "game: remainder\nbots: [bots/alice.py]\n"


def test_only_game_and_bots_are_required(load, tmp_path):
    config = load(MINIMAL)
    assert (config.name, config.seats, config.format, config.rounds) == ("cup", 2, "round-robin", 10)
    assert (config.seed, config.workers, config.sandbox, config.rating) == (None, None, "auto", "batch")
    assert config.limits == Limits(move=1, game=None, startup=10, memory=512 * MB, output=16 * MB, processes=1)
    assert config.settings == {"target": 100, "divisors": list(range(1, 21))}
    assert config.entries == (Entry("alice", tmp_path / "bots/alice.py", base=tmp_path),)
    assert (config.output, config.warnings) == (tmp_path / "reports/cup", ())


def test_every_key_reaches_the_settings(load, tmp_path):
    config = load(
        "name: 007\ngame: twoormore\noptions: {shifts: 0}\nplayers: 3\nbots: bots/*\nformat: gauntlet\n"
        "challengers: alice\nrounds: 010\nseed: 0\nworkers: 3\nsandbox: off\nreuse: yes\nrating: online\n"
        "disqualified: [bob]\noutput: ./out/../far\n"
        "limits: {move: 250ms, game: 2 min, startup: 3, memory: 1g, output: 64KB, processes: 4}\n"
    )
    assert (config.name, config.game.name, config.settings["shifts"], config.seats) == ("007", "twoormore", 0, 3)
    assert (config.format, config.challengers, config.disqualified) == ("gauntlet", ("alice",), ("bob",))
    assert (config.rounds, config.seed, config.workers, config.sandbox, config.rating) == (10, 0, 3, "off", "online")
    assert config.limits == Limits(0.25, 120, 3, 1024 * MB, 65_536, 4)
    assert [entry.reuse for entry in config.entries] == [True, True]
    assert config.output == tmp_path / "far"
    assert load(MINIMAL + "format: adaptive\ngames: 2,000").games == 2000
    assert load(MINIMAL + "format: adaptive\ngames: 9\nTop: 3").top == 3


def test_results_go_beside_a_folder_named_tournaments(load, tmp_path):
    config = load("game: remainder\nbots: ../bots/alice.py", "tournaments/spring.yaml")
    assert config.output == tmp_path / "reports/spring"
    assert config.entries[0].path == tmp_path / "bots/alice.py"


@pytest.mark.parametrize("name", ["..", ".", "../../up", "/etc", "a\\..\\b", "~", "机" * 255])
def test_a_name_cannot_steer_the_output_out_of_reports(load, tmp_path, name):
    config = load(f"{MINIMAL}name: '{name}'")
    assert (config.name, config.output.parent) == (name, tmp_path / "reports")
    config.output.mkdir(parents=True)


def test_a_wrong_game_hides_no_other_error(load):
    with pytest.raises(SettingError, match=r'(?s):1: .*"remaindr".*:2: rounds.*:3: "nowhere/\*" does not exist'):
        load("game: remaindr\nrounds: 0\nbots: [builtin:greedy, nowhere/*]")


def test_a_wrong_option_and_builtin_get_their_lines(load):
    with pytest.raises(SettingError, match=r"(?s)cup.yaml:3: .*target.*cup.yaml:4: .*builtin:greedy"):
        load("game: remainder\noptions:\n  target: 0\nbots: builtin:gredy")


def test_game_and_bots_are_both_missed(load):
    with pytest.raises(SettingError, match=r'(?s)"game" is missing.*"bots" is missing'):
        load("rounds: 3")


def test_a_league_needs_no_bots_and_neither_does_the_tournament_after_it(load):
    league = load("game: remainder", league=True)
    league.output.mkdir(parents=True)
    (league.output / "results.db").touch()
    assert league.entries == load("game: remainder").entries == ()


def test_a_submitted_bots_name_is_known(load):
    config = load(MINIMAL + "disqualified: zoe")
    assert '"zoe"' in config.warnings[0]
    assert replace(config, entries=(*config.entries, Entry("zoe", None))).warnings == ()


def test_single_games_need_none_of_the_bots_to_exist(load):
    assert load("game: modulo\nbots: [gone.py, builtin:gone]\nlimits: {move: 2}", need_bots=False).limits.move == 2


def test_only_a_short_seed_with_hidden_tiles_is_warned_of(load):
    assert not load(f"game: twoormore\nbots: []\nseed: {2**100}").warnings
    assert not load("game: remainder\nbots: []\nseed: 7").warnings
    assert "guess" in load("game: twoormore\nbots: []\nseed: 123456789012").warnings[0]


def test_results_are_found_from_a_folder_or_a_file_whose_game_and_bots_are_gone(place, tmp_path):
    Path("cup.yaml").write_text("game: ./gone.py\nbots: gone\noutput: out")
    assert output_folder(Path("cup.yaml")) == tmp_path / "out"
    assert output_folder(Path("bots")) == tmp_path / "bots"
    with pytest.raises(SettingError, match="no such file or folder"):
        output_folder(Path("nowhere"))


@pytest.mark.parametrize(("path", "cause"), [("gone.yaml", "no such file"), ("bots", "folder"), ("/dev/zero", "1 MB")])
def test_what_is_no_file_is_refused(place, path, cause):
    with pytest.raises(SettingError, match=cause):
        load_config(Path(path))
