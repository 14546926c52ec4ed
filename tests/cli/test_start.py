"""The start and the exit of the command."""

import re
import subprocess
import sys
import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

from arena import cli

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


def test_ctrl_c_while_a_dataclass_is_made_exits_130_and_not_by_a_signal(arena, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\n"
        "sys.addaudithook(lambda event, arguments: event == 'import' and arguments[0] == 'arena.games'"
        " and exec('raise KeyboardInterrupt'))"
    )
    assert arena("rules", env={"PYTHONPATH": str(tmp_path)}, code=130).stderr == "Interrupted.\n"


def test_the_exit_flushes_a_file_that_a_game_left_open(arena, tmp_path):
    (tmp_path / "game.py").write_text(
        "from arena.games.builtin.remainder import GAME\n\n"
        "LOG = open('log.txt', 'w')\nLOG.write('kept')\n\n\ndef in_a_cycle_with_the_module():\n    pass\n"
    )
    arena("rules", "game.py")
    assert (tmp_path / "log.txt").read_text() == "kept"


def test_the_help_groups_every_command_and_loads_none():
    code = "import sys; from arena.__main__ import arena; arena(['--help'], standalone_mode=False); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    groups = dict(re.findall(r"(?m)^(For .*):\n((?:  \w.*\n)+)", printed))
    listed = [line.split()[0] for lines in groups.values() for line in lines.splitlines()]
    assert sorted(listed) == sorted(file.stem for file in Path(cli.__file__).parent.glob("[a-z]*.py"))
    assert "  compare " in groups["For authors of bots"]
    assert not re.findall(r"arena\.cli\.\w+|numpy|yaml", printed.splitlines()[-1])
