"""What the import contract cannot see: the modules inside one folder, and those that a command loads."""

import ast
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import arena as package
from arena.formats import FORMATS

PACKAGE = Path(package.__file__).parent
TREES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_bytes()
    )
    for path in PACKAGE.rglob("*.py")
}


def imported_by(tree):
    """Imports inside functions count too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                yield submodule if submodule in TREES else node.module


def test_no_modules_import_each_other():
    graph = {module: TREES.keys() & imported_by(tree) for module, tree in TREES.items()}
    assert "arena.referee.player" in graph["arena.referee.match"]
    assert len(list(TopologicalSorter(graph).static_order())) == len(TREES)


def test_only_the_formats_know_their_names():
    naming = {
        module
        for module, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and node.value in FORMATS
    }
    assert naming
    assert {module for module in naming if not module.startswith("arena.formats")} == set()


def test_a_small_tournament_imports_each_module_once_and_no_slow_one_that_it_can_do_without(arena, tmp_path):
    (tmp_path / "cup.yaml").write_text("game: twoormore\nrounds: 1\nbots: [builtin:random, builtin:greedy]\n")
    done = arena("tournament", "cup.yaml", "--workers", "2", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = [line.rpartition("|")[2].strip() for line in done.stderr.splitlines() if line.startswith("import time")]
    assert imported.count("arena.hosting.host") == (1 if sys.platform == "linux" else 3)
    assert not {"scipy", "rich", "trueskill", "fastapi", "distributed", "chess", "pyspiel"} & {*imported}
