import shutil
from dataclasses import replace

import pytest

from arena.authoring import check
from arena.authoring.starters.bots import starter_bot, starter_extensions
from arena.config.single_game import default_config
from arena.entries.entry import Entry
from arena.entries.languages import LANGUAGES
from arena.games import Game, State
from arena.games.registry import load_game
from arena.runners.run import open_run
from tests.games import orders

TOOLS = {".go": "go", ".rb": "ruby", ".js": "node", ".c": "cc", ".cpp": "c++", ".rs": "rustc", ".java": "javac"}


def test_every_language_has_a_starter():
    assert set(starter_extensions()) == LANGUAGES.keys() - {".jar"}


@pytest.mark.parametrize("extension", starter_extensions())
def test_a_starter_passes_the_check_in_every_game_under_a_name_that_is_no_class_name(
    extension, tmp_path, need, monkeypatch
):
    need(shutil.which(TOOLS.get(extension, "sh")), extension)
    monkeypatch.setattr(check, "MAX_ROUNDS", 1)
    path = tmp_path / f"2nd try-é{extension}"
    path.write_text(starter_bot(default_config("twoormore"), extension))
    for game in ("remainder", "modulo", "twoormore", orders.__file__):
        with open_run(default_config(game)) as run:
            verdict = check.check_bot(run, Entry("mine", path, params=(("depth", "2"), ("note", ""))))
            assert verdict.passed, verdict.text()


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("remainder", ["option target 100", "played 0", "scores"]),
        ("modulo", ["joker 0 locked", "legal 2,3,4"]),
        ("twoormore", ["phase flip", "phase return", "phase shift", "returned"]),
    ],
)
def test_a_starter_shows_its_games_own_lines(game, lines):
    source = starter_bot(default_config(game), ".C")
    assert all(f"//   > {line}" in source for line in lines)
    assert "$" not in source


def test_what_a_game_sends_stays_inside_the_comment():
    class Odd(type(load_game("remainder"))):
        name = "odd\nclass \\u000a é"

    source = starter_bot(replace(default_config("remainder"), game=Odd()), ".java")
    comment = source.partition("\n\nimport")[0]
    assert all(line.startswith("//") for line in comment.split("\n"))
    assert "\\" not in comment
    assert source.isascii()


class Stars(Game):
    name = "stars"
    seats = range(3, 5)

    def start(self, options, seats, chance):
        return StarsState(seats)


class StarsState(State):
    def to_move(self):
        return [] if self.events else range(len(self.scores))

    def legal(self, seat):
        return ["*", "-n", "$é"]

    def view(self, seat):
        return ["sky"]

    def apply(self, moves):
        self.events.append("dawn")


@pytest.mark.parametrize("extension", [".py", ".sh"])
def test_a_starter_plays_a_game_that_arena_has_never_seen(extension, tmp_path):
    path = tmp_path / f"mine{extension}"
    config = replace(default_config("modulo"), game=Stars(), settings={}, seats=3)
    path.write_text(starter_bot(config, extension))
    assert all(line in path.read_text() for line in ("> sky", "> dawn"))
    with open_run(config) as run:
        verdict = check.check_bot(run, Entry("mine", path))
    assert verdict.passed, verdict.text()
