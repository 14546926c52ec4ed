"""Prints as JSON how each Python name on the command line, such as `arena.games:Game.start`, may be used."""

import inspect
import json
import sys
from importlib import import_module


def describe(name):
    module, _, path = name.partition(":")
    value = import_module(module)
    for step in path.split("."):
        value = instance(value) if step == "instance" else getattr(value, step)
    if inspect.isclass(value) and issubclass(value, Exception):
        return {"bases": {base.__name__: True for base in value.__mro__ if base.__module__ == "builtins"}}
    if inspect.isclass(value):
        return signature(value) | {"abstract": sorted(getattr(value, "__abstractmethods__", ()))}
    if inspect.isfunction(value):
        return signature(value)
    return {"default": repr(value)} if isinstance(value, bool | str | range) and path != "__version__" else {}


def signature(function):
    """A parameter may be added, if it has a default and moves no other."""
    parameters = inspect.signature(function).parameters.values()
    return {
        "required": [each.name for each in parameters if each.default is each.empty],
        "parameters": {
            each.name: ({} if each.kind == each.KEYWORD_ONLY else {"place": place})
            | ({} if each.default is each.empty else {"default": repr(each.default)})
            for place, each in enumerate(parameters)
        },
    }


def instance(kind):
    """An object of a class whose members exist only on objects, made with 2 for every argument."""
    concrete = type(kind.__name__, (kind,), dict.fromkeys(getattr(kind, "__abstractmethods__", ())))
    return concrete(*[2] * len(signature(kind)["required"]))


if __name__ == "__main__":
    print(json.dumps({name: describe(name) for name in sys.argv[1:]}))
