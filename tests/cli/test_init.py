"""`arena init --game`."""

import subprocess
import sys

from arena.store.reader import open_results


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
