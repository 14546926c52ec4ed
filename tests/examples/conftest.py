import runpy
from pathlib import Path

import pytest

from arena.store.reader import open_results

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def example(monkeypatch):
    """The names in an example's game.py, as a test in its own folder would import them."""

    def load(name):
        monkeypatch.syspath_prepend(EXAMPLES / name)
        monkeypatch.setattr("sys.dont_write_bytecode", True)
        return runpy.run_path(str(EXAMPLES / name / "game.py"), run_name=name)

    return load


@pytest.fixture
def tournament(arena, tmp_path):
    """Play one round of an example's own tournament file, with these options. Gives its output and records."""

    def play(name, options):
        text = (EXAMPLES / name / "tournament.yaml").read_text().replace("./", str(EXAMPLES / name))
        lines = [line for line in text.splitlines() if not line.startswith(("rounds:", "options:", "  map:"))]
        (tmp_path / "cup.yaml").write_text(
            "\n".join([*lines, f"options: {options}", "rounds: 1", "seed: 1", "limits: {move: 20s}"])
        )
        printed = arena("tournament", "cup.yaml").stdout
        with open_results(tmp_path / "reports" / name) as results:
            records = list(results.records())
        assert records
        assert not [seat for record in records for seat in record.players if seat.forfeit]
        return printed, records

    return play
