import inspect
import re
import shlex
import subprocess
import sys

import pytest

import arena.games
import arena.games.conformance
from arena.games import Game, State
from tests.games.adapters.plugin.guide import AUCTION, FILES, PAGE, block, edited


def run_pytest(folder, *words):
    plain = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", *words]
    return subprocess.run(plain, cwd=folder, capture_output=True, text=True)


def test_the_guides_commands_run_its_game(arena, tmp_path):
    assert len(AUCTION.splitlines()) <= 60
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    check, *commands = map(shlex.split, block("sh").splitlines())
    assert "1 passed" in run_pytest(tmp_path, *check[3:]).stdout
    said = {words[1]: arena(*words[1:], input="0\n" * 5).stdout for words in commands}
    assert "`lots`: how many lots are sold (default: 5)" in said["rules"]
    assert "> coins 12" in (tmp_path / "bidder.py").read_text()
    assert said["check"].startswith("Passed")
    assert "auction, round-robin, 2 bots, 20 games" in said["tournament"]
    assert re.search(r"lots 0\n.*\. human: \d+", said["play"], re.S)


def test_the_guides_check_finds_a_leak(tmp_path):
    (tmp_path / "auction.py").write_text(edited("worth {self.worth[seat]}", "worth {self.worth}"))
    (tmp_path / "test_auction.py").write_text(FILES["test_auction.py"])
    assert "`view` tells seat" in run_pytest(tmp_path).stdout


def listed_under(heading):
    """The first cell of each row of the table with this heading, as names with their parameters."""
    table = PAGE.split(f"| {heading} |")[1].split("\n\n")[0]
    cells = [row.split("|")[1] for row in table.splitlines()[2:]]
    return dict(re.findall(r"`(\w+)(\(.*?\))?`", " ".join(cells)))


def parameters(thing):
    signature = inspect.signature(thing)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values() if each.name != "self"]
    return str(inspect.Signature(bare))


@pytest.mark.parametrize("module", [arena.games, arena.games.conformance])
def test_the_guide_lists_exactly_the_public_names(module):
    listed = listed_under(f"From `{module.__name__}`")
    assert sorted(listed) == sorted(module.__all__)
    assert all(parameters(getattr(module, name)) == written for name, written in listed.items() if written)


@pytest.mark.parametrize(
    ("kind", "set_later", "private"),
    [
        (State, {"scores", "events"}, set()),
        (Game, {"name"}, {"picture", "view_files", "solver", "has_secrets", "runs_bots"}),
    ],
)
def test_the_guide_lists_exactly_the_public_members(kind, set_later, private):
    listed = listed_under(f"Of `{kind.__name__}`")
    assert set(listed) == {name for name in vars(kind) if not name.startswith("_")} - private | set_later
    assert all(parameters(getattr(kind, name)) == written for name, written in listed.items() if written)
