"""Tells a game's `scene` from a member of that name with another meaning, which a game of release 1 may have."""

import dis
import inspect
import re
import sys
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from arena.games.scene import Scene

_INTERFACE = "arena.games.interface"
_IMPORTS_SCENE = re.compile(rb"arena\.games(?:\.|\s+import\s+(?:\([^)]*|.*)\b)Scene\b")


def draws_scenes(game: object) -> bool:
    """Whether `game.scene` takes a state and a viewer, and was written with `Scene` at hand. It is not called."""
    member = inspect.getattr_static(game, "scene", None)
    is_bound = not isinstance(member, staticmethod) and "scene" not in getattr(game, "__dict__", ())
    function = getattr(member, "__func__", member) if isinstance(member, staticmethod | classmethod) else member
    return isinstance(function, FunctionType) and _is_scene_method(function, 2 + is_bound)


@lru_cache(maxsize=64)
def _is_scene_method(function: FunctionType, arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*[None] * arguments)
    except TypeError:
        return False
    function = inspect.unwrap(function)
    if not isinstance(function, FunctionType):
        return False
    return _names_scene(function) or any(map(_has_scene, _own_namespaces(function))) or _imports_drawing(function)


def _imports_drawing(function: FunctionType) -> bool:
    """Whether an import inside it names a module beside its own that imports `Scene`. That module has not run yet."""
    imports = (step.argval for step in dis.get_instructions(function) if step.opname in ("IMPORT_NAME", "IMPORT_FROM"))
    places = [_folder(function) / part for name in imports for part in name.split(".") if part]
    files = (file for place in places for file in (place.with_suffix(".py"), *place.rglob("*.py")))
    return any(file.is_file() and _IMPORTS_SCENE.search(file.read_bytes()) for file in files)


def _folder(function: FunctionType) -> Path:
    return Path(function.__globals__.get("__file__") or function.__code__.co_filename).parent


def _has_scene(namespace: Mapping[str, Any]) -> bool:
    # After `from arena.games import *`, a game of release 1 has `Scene` too, but none of its code names it.
    has_all = namespace.keys() >= set(sys.modules["arena.games"].__all__)
    if not has_all and any(value is Scene for value in namespace.values()):
        return True
    methods = (member for value in namespace.values() if isinstance(value, type) for member in vars(value).values())
    functions = (value for value in (*namespace.values(), *methods) if isinstance(value, FunctionType))
    return any(_names_scene(function) for function in functions if function.__globals__.get("__name__") != _INTERFACE)


def _names_scene(function: FunctionType) -> bool:
    """Whether its code names `Scene`, as a global, as in `arena.games.Scene`, or after an import of its own."""
    return "Scene" in function.__code__.co_names and function.__globals__.get("Scene", Scene) is Scene


def _own_namespaces(function: FunctionType) -> Iterator[Mapping[str, Any]]:
    """The globals of `function`, and those of the modules in and below its folder that they lead to."""
    folder = _folder(function)
    waiting, seen = [function.__globals__], {id(function.__globals__)}
    while waiting:
        yield (namespace := dict(waiting.pop()))
        for value in namespace.values():
            other = _namespace_of(value)
            name, file = other.get("__name__", ""), other.get("__file__")
            if id(other) not in seen and file and not name.startswith("arena.") and folder in Path(file).parents:
                seen.add(id(other))
                waiting.append(other)


def _namespace_of(value: object) -> dict[str, Any]:
    if isinstance(value, FunctionType):
        return value.__globals__
    module = sys.modules.get(value.__module__) if isinstance(value, type) else value
    return vars(module) if isinstance(module, ModuleType) else {}
