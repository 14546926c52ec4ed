"""Finds the modules and the files that some Python code names, without running it."""

import ast
import re
import sys
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from arena.games.folders.own_folder import FolderUse, follow_own_folder, node_name

_MAX_PATH = 1000
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%\d*[sd]")
_READERS = re.compile(r"open|read_\w+|load\w*|genfromtxt|fromfile|listdir|r?glob")
_TAKES_PATH = re.compile(r"((pathlib|os|glob)\.)?(Path|listdir|scandir|glob)")
_FILE_WORDS = (b"__file__", b"__path__", b"resources", b"pkgutil", b"Files", b"open(", b"Path(", b"dir(", b"glob(")


class Mentions(NamedTuple):
    """What one module names. `paths` are its strings that could be relative paths, with `*` for a computed part."""

    modules: set[str]
    paths: set[str]
    reads_files: bool = False
    finds_own_folder: bool = False
    own_folder: FolderUse = FolderUse()
    from_working_folder: frozenset[str] = frozenset()
    """The paths that it gives to `Path`, `listdir` and the like with no folder before them."""


def may_read_files(source: bytes) -> bool:
    """A quick test, which spares parsing most modules of a large game."""
    return any(word in source for word in _FILE_WORDS)


def can_be_own_module(name: str) -> bool:
    """Whether `import NAME` may mean a file of the game. A bot called `random.py` must never be run in its place."""
    return name != "arena" and name not in sys.stdlib_module_names


@lru_cache(maxsize=256)
def find_mentions(source: bytes) -> Mentions:
    """Code that cannot be parsed names nothing: running it will say what is wrong."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Mentions(set(), set())
    nodes = [node for node in nodes if not isinstance(node, ast.expr_context | ast.operator | ast.cmpop)]
    called = {node_name(node.func) for node in nodes if isinstance(node, ast.Call)}
    return Mentions(
        {module for node in nodes for module in _modules(node)},
        {path for text in _strings(nodes) if (path := _as_path(text))},
        any(map(_READERS.fullmatch, called)),
        "Files" in called or any(node_name(node) == "__file__" for node in nodes),
        follow_own_folder(nodes, uses_resources=any(map(_imports_resources, nodes))),
        frozenset(_from_working_folder(nodes)),
    )


def _imports_resources(node: ast.AST) -> bool:
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return False
    return bool(re.search(r"\bpkgutil\b|\bimportlib\b.*\bresources\b", ast.unparse(node)))


def _from_working_folder(nodes: list[ast.AST]) -> Iterator[str]:
    joined = {node.right for node in nodes if isinstance(node, ast.BinOp)}
    for node in nodes:
        match node:
            case ast.Call(function, [ast.Constant(str(text)) | ast.JoinedStr([ast.Constant(str(text)), *_]), *_]):
                if node not in joined and _TAKES_PATH.fullmatch(_dotted_name(function)):
                    yield text.removeprefix("./")


def _dotted_name(node: ast.AST) -> str:
    return f"{node_name(node.value)}.{node.attr}" if isinstance(node, ast.Attribute) else node_name(node)


def _modules(node: ast.AST) -> list[str]:
    """The first part of each name that `node` imports."""
    match node:
        case ast.Import(names):
            typed = [alias.name for alias in names]
        case ast.ImportFrom(module, names, level):
            typed = ["." * level + name for name in ([module] if module else [alias.name for alias in names])]
        case ast.Call(function, [ast.Constant(str(name)), *_]) if node_name(function) in (
            "import_module",
            "__import__",
        ):
            typed = [name]
        case _:
            return []
    firsts = [(name.lstrip(".").partition(".")[0], name.startswith(".")) for name in typed]
    return [first for first, relative in firsts if first.isidentifier() and (relative or can_be_own_module(first))]


def _strings(nodes: list[ast.AST]) -> Iterator[str]:
    """Each string, but for those that only go on from a named folder, as in `HERE / "maps" / f"{name}.txt"`."""
    folders = {
        node_name(target)
        for node in nodes
        if isinstance(node, ast.Assign) and _is_join(node.value)
        for target in node.targets
    } - {""}
    passed: set[ast.AST] = set()
    for node in nodes:
        match node:
            case ast.BinOp(start, ast.Div(), rest) | ast.Call(ast.Attribute(start, "glob" | "rglob"), [rest]):
                if _is_join(start) or node_name(start) in folders:
                    passed.add(rest)
            case ast.JoinedStr(parts):
                passed.update(parts)
                if node not in passed:
                    yield "".join(str(part.value) if isinstance(part, ast.Constant) else "{}" for part in parts)
            case ast.Constant(str(text)) if node not in passed:
                yield text


def _is_join(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(_, ast.Div(), ast.Constant(str(name))):
            return bool(name.strip("./"))
    return False


def _as_path(text: str) -> str:
    if len(text) > _MAX_PATH or not text.isprintable():
        return ""
    path = re.sub(r"^(\{\}/|\.{0,2}/)+", "", _PLACEHOLDER.sub("{}", text)).replace("{}", "*").rstrip("/")
    # Marks on a board, such as `*` and `?`, name no file. An ending names all that have it.
    return "" if not re.search(r"[^\W_]", path) else f"*{path}" if re.fullmatch(r"\.\w+", path) else path
