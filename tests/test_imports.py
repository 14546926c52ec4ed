"""What the import contract cannot see: it compares folders, and not the modules inside one."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import arena
from arena.formats import FORMATS

PACKAGE = Path(arena.__file__).parent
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
