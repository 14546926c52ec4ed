from arena.authoring.starters.bots import starter_bot
from arena.config.load import load_config
from arena.entries.identical import IdenticalFinder
from arena.entries.snapshot import take_snapshot


def test_copies_starters_and_one_path_are_told_apart(tmp_path):
    (tmp_path / "cup.yaml").write_text("game: remainder")
    starter = starter_bot(load_config(tmp_path / "cup.yaml", league=True), ".py")
    files = {"a/main.py": "import x", "a/x.py": "1", "b/main.py": "import x", "b/y.py": "1", "part.py": "import x"}
    for name, text in (files | {"s.py": starter, "t.py": starter, "p.py": "2"}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    bots = "[a, b, part.py, s.py, t.py, p.py, {path: p.py, name: q, params: {depth: 2}}]"
    (tmp_path / "cup.yaml").write_text(f"game: remainder\nbots: {bots}")
    config = load_config(tmp_path / "cup.yaml")
    (tmp_path / "bots").mkdir()
    entries, finder = {entry.name: entry for entry in config.entries}, IdenticalFinder(config.game)
    finder.add({name: take_snapshot(entry, tmp_path) for name, entry in entries.items()})
    assert finder.groups(entries, entries) == (
        (("a", "b"), "copies"),
        (("p", "q"), "one path"),
        (("s", "t"), "starter"),
    )
