"""The start and the exit of the command."""

import subprocess
import sys
import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

SCRIPT = EntryPoint(
    "", tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]["scripts"]["arena"], ""
)
STARTS = {
    "installed": f"from {SCRIPT.module} import {SCRIPT.attr} as main; main()",
    "-m": "import runpy; runpy.run_module('arena', run_name='__main__')",
}
INTERRUPT = """
import os, sys
sys.addaudithook(lambda event, arguments: event == "import" and arguments[0] == {!r} and os.kill(os.getpid(), 2))
"""


@pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
@pytest.mark.parametrize("module", ["click", "arena.cli._exits", "arena.games"])
def test_ctrl_c_during_an_import_exits_130_with_no_traceback(start, module):
    command = [sys.executable, "-c", INTERRUPT.format(module) + start, "rules"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (130, "")
    assert done.stderr in ("", "Interrupted.\n")


def test_the_exit_flushes_a_file_that_a_game_left_open(arena, tmp_path):
    (tmp_path / "game.py").write_text(
        "from arena.games.builtin.remainder import GAME\n\n"
        "LOG = open('log.txt', 'w')\nLOG.write('kept')\n\n\ndef in_a_cycle_with_the_module():\n    pass\n"
    )
    arena("rules", "game.py")
    assert (tmp_path / "log.txt").read_text() == "kept"
