"""A project that release 1.0.0 could play keeps the version that it had there."""

import pytest

from arena.entries.entry import Entry
from arena.entries.snapshot import take_snapshot
from arena.hosting.workspace import Workspace
from tests.entries.projects import hand_in, windows, zipped, zipped_with_no_utf8_flag

PROJECTS = {
    "leftovers": {
        "main.py": "ready",
        "tests/test_it.py": "",
        "venv/pyvenv.cfg": "",
        "venv/lib/a.py": "",
        "build/a": "",
    },
    "only-on-top": {"bot.js": "ready", "lib/a.js": "", "node_modules/a/index.js": ""},
    "with-go": {"bot.py": "ready", "notes.go": "", "data.zip": b"PK"},
    "cargo": {"Cargo.toml": windows("[package]\n"), "src/main.rs": windows("// é\nfn main() {}\n"), "target/a": ""},
    "crlf.sh": windows("echo ready\n"),
    "wrapped.zip": zipped({"a/b/Main.java": windows("// é\n"), "a/b/Other.java": "", "__MACOSX/a/._b": ""}),
    "unflagged.zip": zipped_with_no_utf8_flag({"main.py": "ready", "données.txt": ""}),
}
VERSIONS = {
    "cargo": "ee101d88c317904cc09f3141de3a5155",
    "crlf.sh": "5764b38d2bcf4c6bfe79667ae6c0ad6c",
    "leftovers": "494c9216f67ab888850c63cf8353ba07",
    "only-on-top": "650f3760d9ab20fe2881bfebf2b60c1e",
    "unflagged.zip": "3298fa83a059eefebeb9a651a3d8c81f",
    "with-go": "d3d5bbd224441aecf8c4096ab86fdb96",
    "wrapped.zip": "90430c509d7011b86b4bbe7cae696943",
}


@pytest.mark.parametrize("name", PROJECTS)
def test_a_project_keeps_its_version(tmp_path, name):
    hand_in(tmp_path, PROJECTS)
    with Workspace() as workspace:
        assert take_snapshot(Entry("bot", tmp_path / name), workspace.root).version == VERSIONS[name]
