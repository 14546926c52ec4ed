"""A `game` that is a referee program."""

import os
import re
from pathlib import Path

import pytest

from arena.errors import SettingError
from arena.games.registry import GameCode

FILE = "game:\n  path: judge\n  referee: {}\nbots: [bots/alice.py, bots/bob.py]\n"
PLAIN = FILE.format("sh run {bot0} {bot1}")


@pytest.fixture(autouse=True)
def judge(place):
    place("judge/run", "judge/bots/greedy.py")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FILE.format("[sh, run, {bot0}, {bot1}]"), "in quotes"),
        (FILE.format("sh run {bot1} {bot2}"), "has no {bot0}"),
        (FILE.format("sh run"), "must name the bots"),
        (FILE.format("./run {bots}"), "is not executable"),
        (FILE.format("./walk {bots}"), "is not among its files"),
        (FILE.format("sh run {bots} {map}"), "{map} has no value"),
        (PLAIN.replace("judge", "jugde"), 'did you mean "judge"'),
        (PLAIN.replace("judge", "."), "a folder of its own"),
        (PLAIN + "players: 3", "is for 2 players"),
        (PLAIN + "limits: {move: 1s}", "keeps its own clock"),
        (PLAIN + "reuse: true", "reuse cannot be on"),
        (PLAIN.replace("bots/bob.py", "builtin:random"), "it has builtin:greedy"),
        (PLAIN.replace("bots/bob.py", "{path: bots/bob.py, params: {depth: 1}}"), "put {depth} in its args"),
        ("game: modulo\nbots: bots/*.py\nlimits: {referee: 1s}", "only for a game with a referee program"),
    ],
)
def test_a_mistake_is_refused_before_play(load, text, message):
    with pytest.raises(SettingError, match=re.escape(message)):
        load(text)


def test_the_version_covers_the_command_the_files_and_their_modes_but_not_the_bots(load):
    versions = [load(PLAIN).game.version]
    Path("judge/bots/greedy.py").write_text("changed")
    assert load(PLAIN).game.version == versions[0]
    versions.append(load(PLAIN.replace("sh run", "sh -e run")).game.version)
    os.chmod("judge/run", 0o755)
    versions.append(load(PLAIN).game.version)
    Path("judge/run").write_text("changed")
    game = load(PLAIN).game
    assert len({*versions, game.version}) == 4
    assert GameCode.of(game, "").load().command == game.command
