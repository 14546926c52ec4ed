"""Tournaments of a game that is a folder, and `--accept-game-change`."""

import shutil
from dataclasses import replace

import pytest

from arena.config.load import load_config
from arena.errors import SettingError
from arena.tournament.game_change import accept_game_change
from tests.games.folders.picks import FIRST, edit, picks, write
from tests.tournament.cups import Cup

BOTS = ["builtin:first", "mine.py"]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Two rounds, during which the game's folder was edited."""
    folder = picks(tmp_path_factory.mktemp("picks"), {"mine.py": FIRST})
    cup = Cup(folder, game="./", bots=BOTS, rounds=2)
    coordinator = cup.coordinator()
    write(folder, {"bonus.json": "100", "maps/low.txt": "5", "engine/words.py": "1 / 0"})
    with coordinator:
        coordinator.play()
    return picks(folder)


@pytest.fixture
def cup(played, tmp_path):
    return Cup(shutil.copytree(played, tmp_path / "moved"), game="./", bots=BOTS, rounds=2)


def test_each_round_has_its_map_as_it_was_when_the_run_began(cup):
    games = {(game.round, game.options["map"], game.players[0].score) for game in cup.records()}
    assert games == {(1, "high.txt", 7), (2, "low.txt", 1)}
    assert "told map " in cup.records()[0].players[0].debug_output


def test_bots_are_not_told_a_hidden_map(tmp_path):
    edit(picks(tmp_path, {"mine.py": FIRST}) / "game.py", '"maps/*"', '"maps/*", hidden=True')
    cup = Cup(tmp_path, game="./", bots=BOTS)
    with cup.coordinator() as coordinator:
        assert coordinator.context.greeting.options == {}
        coordinator.play()
    assert {(game.options["map"], game.players[0].debug_output) for game in cup.records()} == {("high.txt", "")}


def test_an_edit_to_a_builtin_bot_is_a_new_version_of_that_bot_alone(cup):
    before = cup.metadata
    write(cup.path.parent, {"bots/first.py": FIRST + "\n"})
    assert len(cup.run()) == 4
    assert cup.metadata.game_version == before.game_version
    assert [bot.name for bot in cup.metadata.bots if bot not in before.bots] == ["first"]


def test_a_change_that_plays_the_same_is_refused_until_it_is_accepted(cup, arena):
    edit(cup.path.parent / "numbers_of.py", "text.split()", "list(text.split())")
    with pytest.raises(SettingError, match=r"has changed in numbers_of\.py .* --accept-game-change"):
        cup.change(rounds=3).run()
    before = cup.metadata
    assert accept_game_change(load_config(cup.path), write=False)
    assert cup.metadata == before
    done = arena("tournament", cup.path, "--accept-game-change")
    assert "plays the 4 stored games the same" in done.stderr
    assert "4 stored, 2 to play" in done.stdout + done.stderr
    assert accept_game_change(load_config(cup.path)) is None
    shutil.rmtree(cup.path.parent / "engine")
    assert "pick one" in arena("replay", cup.output, cup.records()[0].id).stdout


@pytest.mark.parametrize(
    ("name", "old", "new", "round", "difference"),
    [
        ("maps/low.txt", "3", "4", 2, 'seat 0 was "legal 1 2 3", and is now "legal 1 2 4"'),
        ("maps/low.txt", "1", "4", 2, 'is now "legal 4 2 3"'),
        ("engine/words.py", "one", "any", 1, 'was "pick one", and is now "pick any"'),
        ("bonus.json", "0", "1", 1, "scores are no longer"),
        ("engine/state.py", "int(moves[seat])", "1 // 0", 1, "ZeroDivisionError"),
        ("game.py", "MAPS}", 'MAPS, "second": MAPS}', 1, "option second was absent"),
        ("game.py", '"maps/*"', '"maps/*", hidden=True', 1, 'was "option map high.txt"'),
    ],
)
def test_the_first_game_that_differs_is_named_and_nothing_changes(cup, name, old, new, round, difference):
    first = next(game.id for game in cup.records() if game.round == round)
    stored = (cup.output / "results.db").read_bytes()
    edit(cup.path.parent / name, old, new)
    with pytest.raises(SettingError, match=f"Game {first} ") as refusal:
        accept_game_change(load_config(cup.path))
    assert difference in str(refusal.value)
    assert (cup.output / "results.db").read_bytes() == stored


def test_no_change_is_accepted_with_other_settings_or_without_the_old_code(cup, played, tmp_path, monkeypatch):
    before = cup.metadata
    edit(cup.path.parent / "bonus.json", "0", " 0")
    config = load_config(cup.path)
    with pytest.raises(SettingError, match=r"options\.map was"):
        accept_game_change(replace(config, settings={"map": "low.txt"}))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "empty"))
    monkeypatch.setattr("arena.games.stored_rules._may_be_own", lambda folder: False)
    with pytest.raises(SettingError, match="without the old code"):
        accept_game_change(config)
    assert cup.metadata == before
