"""`arena init --game`."""

import subprocess
import sys

import click
import pytest

from arena.authoring.starters.project import game_files
from arena.cli import init
from arena.config.load import load_config
from arena.errors import SettingError
from arena.store.reader import open_results
from tests.games.folders.picks import write


def test_a_new_game_passes_its_test_and_its_bot_beats_chance_on_every_map(arena, tmp_path):
    assert "Next: arena tournament 'My Maze/tournament.yaml'" in arena("init", "--game", "My Maze").stdout
    folder = tmp_path / "My Maze"
    subprocess.run([sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload"], cwd=folder, check=True)
    arena("tournament", folder / "tournament.yaml")
    with open_results(folder / "reports/my-maze") as results:
        wins = [game for game in results.records() if min(game.players, key=lambda seat: seat.rank).bot == "greedy"]
        assert results.game.name == "my-maze"
    assert len(wins) > 10
    assert {game.options["map"] for game in wins} == {"maze.txt", "open.txt"}


@pytest.mark.parametrize("text", ["", "0..", "0.1\n1..", "0x1"])
def test_a_new_game_refuses_a_bad_map_by_name(tmp_path, text):
    write(tmp_path, {name: code.decode() for name, code in game_files(tmp_path).items()} | {"maps/bad.txt": text})
    with pytest.raises(SettingError, match=r"the map bad\.txt must be"):
        load_config(tmp_path / "tournament.yaml")


def test_every_file_is_written_though_the_output_is_closed(tmp_path, monkeypatch):
    def closed(_):
        raise BrokenPipeError

    monkeypatch.setattr(click, "echo", closed)
    with pytest.raises(BrokenPipeError):
        init.command.callback(tmp_path, game=True)
    assert [name for name in game_files(tmp_path) if not (tmp_path / name).is_file()] == []
