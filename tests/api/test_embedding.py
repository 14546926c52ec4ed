"""`arena.api` inside other programs: a script with threads, and a notebook."""

import re
import shutil
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from tests.games.adapters.plugin.guide import edited
from tests.repositories import commit
from tests.runners.cluster.clusters import Cluster

DOCS = Path(__file__).parents[2] / "docs"


def test_a_program_keeps_its_process_through_edits_threads_and_an_interrupt(tmp_path):
    step = "self.lots -= 1; getattr(sys, 'during_step', int)()"
    (tmp_path / "auction.py").write_text("import sys\n" + edited("self.lots -= 1", step))
    program = Path(__file__).with_name("embedding_program.py")
    done = subprocess.run([sys.executable, program], cwd=tmp_path, capture_output=True, text=True, timeout=240)
    assert (done.returncode, done.stderr) == (0, "")
    refusal, note = done.stdout.splitlines()
    assert refusal.startswith("another thread is already using")
    assert "are stored. To continue, call it again" in note


def test_the_manuals_notebook_runs_in_a_real_kernel_and_on_a_cluster(tmp_path, need, monkeypatch):
    for package in ("nbclient", "ipykernel", "pandas", "distributed"):
        need(find_spec(package), package)
    need(shutil.which("git"), "git")
    bot = re.search(r"Save this as `mine.py`.*?```python\n(.*?)```", (DOCS / "authors.md").read_text(), re.S)[1]
    commit(tmp_path / "repo", {"mine.py": bot.replace('"width", 12', '"width", 1')})
    commit(tmp_path / "repo", {"mine.py": bot})
    example = re.search(r"## In a notebook.*?```python\n(.*?)```", (DOCS / "python.md").read_text(), re.S)[1]
    example = example.replace("games=1000", "games=20, workers=1").replace('"options"', '"rounds": 1, "options"')
    for name in ("JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tmp_path / name))
    formats = import_module("nbformat").v4
    with Cluster(tmp_path) as cluster:
        cluster.worker()
        cells = [
            "import asyncio, logging, psutil\nloop, log = asyncio.get_running_loop(), logging.getLogger('asyncio')",
            example.replace("elo1=50", f"max_games=4, cluster={cluster.address!r}"),
            *("tuned", "gate", "ladder"),
            "asyncio.get_running_loop() is loop, log.propagate, psutil.Process().children(), gate.games",
        ]
        notebook = formats.new_notebook(cells=[formats.new_code_cell(cell) for cell in cells])
        import_module("nbclient").NotebookClient(notebook, timeout=240).execute(cwd=tmp_path / "repo")
    [moves], [tuned], [gate], [ladder], [afterwards] = (cell.outputs for cell in notebook.cells[1:])
    assert "mine@HEAD~1" in moves.data["text/html"]
    assert all("<table>" in shown.data["text/html"] for shown in (tuned, gate, ladder))
    assert "<svg" in tuned.data["text/html"]
    assert afterwards.data["text/plain"] == "(True, True, [], 4)"
