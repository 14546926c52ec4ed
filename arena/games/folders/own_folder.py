"""Follows what some Python code does with the path of its own folder, without running it."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

_SAME_FOLDER = ("Path", "abspath", "absolute", "dirname", "normpath", "parent", "parents", "realpath", "resolve", "str")
"""The functions and attributes that give a path again, with no name added."""
_JOINING_METHODS = ("glob", "joinpath", "rglob", "with_name")
_RESOURCE_READERS = re.compile(r"get_data|contents|path|(open|read)_(text|binary)")


class FolderUse(NamedTuple):
    """`joined` are the names that the code adds to the path, and `variables` those that it keeps the path in.

    `computed` is whether it does anything else with the path, so that any file may be read.
    """

    joined: frozenset[str] = frozenset()
    variables: frozenset[str] = frozenset()
    computed: bool = False


def node_name(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def follow_own_folder(nodes: list[ast.AST], uses_resources: bool) -> FolderUse:
    """`nodes` are all those of one module."""
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    waiting = [*_reads_of("__file__", nodes), *_reads_of("__path__", nodes)]
    waiting += [call for call in calls if uses_resources and node_name(call.func) == "files"]
    computed = uses_resources and any(call.args and _RESOURCE_READERS.fullmatch(node_name(call.func)) for call in calls)
    if not waiting:
        return FolderUse(computed=computed or any(map(_opens_computed_name, calls)))
    parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
    joined, variables = set[str](), set[str]()
    while waiting:
        node = waiting.pop()
        parent = parents[node]
        if (added := _added_name(node, parent)) is not None:
            joined.add(name := _written_start(added))
            computed = computed or not name
        elif _is_same_folder(node, parent):
            waiting.append(parent)
        elif variable := _assigned_name(parent):
            waiting += [] if variable in variables else _reads_of(variable, nodes)
            variables.add(variable)
        elif not _extends_import_path(parent):
            computed = True
    return FolderUse(frozenset(joined - {""}), frozenset(variables), computed)


def _reads_of(name: str, nodes: list[ast.AST]) -> Iterator[ast.AST]:
    for node in nodes:
        if isinstance(node, ast.Name | ast.Attribute) and node_name(node) == name and isinstance(node.ctx, ast.Load):
            yield node


def _added_name(path: ast.AST, parent: ast.AST) -> ast.AST | None:
    match parent:
        case ast.BinOp(left, ast.Div() | ast.Add(), right) if left is path:
            return right
        case ast.Call(method, [name, *_]) if method is path and node_name(method) in _JOINING_METHODS:
            return name
        case ast.Call(function, [first, name, *_]) if first is path and node_name(function) in ("join", "Path"):
            return name
    return None


def _is_same_folder(path: ast.AST, parent: ast.AST) -> bool:
    match parent:
        case ast.Attribute(_, name):
            return name in _SAME_FOLDER + _JOINING_METHODS
        case ast.Call(function, arguments):
            return node_name(function) in _SAME_FOLDER and (function is path or arguments == [path])
    return isinstance(parent, ast.Subscript) and node_name(path) == "parents"


def _extends_import_path(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func) in ("sys.path.insert", "sys.path.append")


def _assigned_name(node: ast.AST) -> str:
    match node:
        case ast.Assign([target]) | ast.AnnAssign(target):
            return node_name(target)
    return ""


def _written_start(node: ast.AST) -> str:
    """The path that `node` gives, or else its first folder, if that is written out in the code."""
    match node:
        case ast.Constant(str(text)):
            path = text.lstrip("/").removeprefix("./")
        case ast.JoinedStr([ast.Constant(str(text)), *_]):
            path = text.lstrip("/").removeprefix("./").rpartition("/")[0]
        case _:
            return ""
    return path if re.search(r"[^\W_]", path) and not path.startswith("..") else ""


def _opens_computed_name(call: ast.Call) -> bool:
    """Whether it is `open(name)`, where the name is not written out and does not come from `Files.path`."""
    if not (isinstance(call.func, ast.Name) and call.func.id == "open" and call.args):
        return False
    match call.args[0]:
        case ast.Call(ast.Attribute(_, "path")):
            return False
        case ast.Name() | ast.Attribute() | ast.Subscript():
            return True
        case name:
            parts = (node.value for node in ast.walk(name) if isinstance(node, ast.Constant))
            return not any(isinstance(part, str) and re.search(r"[^\W_]", part) for part in parts)
