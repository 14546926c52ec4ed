"""Tells a game's `scene` from a member of that name with another meaning, which a game of release 1 may have."""

import inspect
import sys
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from arena.games.scene import Scene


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
    # As in `arena.games.Scene(...)`, or after an import in the method itself.
    if "Scene" in function.__code__.co_names and "Scene" not in function.__globals__:
        return True
    return any(
        value is Scene or (isinstance(value, FunctionType) and "Scene" in _attributes_used(value))
        for namespace in _own_namespaces(function)
        for value in namespace.values()
    )


def _attributes_used(function: FunctionType) -> set[str]:
    return set(function.__code__.co_names) - function.__globals__.keys()


def _own_namespaces(function: FunctionType) -> Iterator[Mapping[str, Any]]:
    """The globals of `function`, and those of the modules in and below its folder that they lead to."""
    folder = Path(function.__code__.co_filename).parent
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
