"""A folder with a few bots in it, and a way to load a tournament file there."""

from pathlib import Path

import pytest

from arena.config.load import load_config


@pytest.fixture
def place(tmp_path, monkeypatch):
    """`place("a/b.py")` writes small files in the test's folder, which is the working folder."""
    monkeypatch.chdir(tmp_path)

    def write(*names):
        for name in names:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text("print('ready')\n")

    write("bots/alice.py", "bots/bob.py")
    return write


@pytest.fixture
def load(place):
    def run(text, file="cup.yaml", **how):
        Path(file).parent.mkdir(exist_ok=True)
        Path(file).write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_config(Path(file), **how)

    return run
