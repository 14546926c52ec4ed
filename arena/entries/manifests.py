"""Reads a project's manifests, and names those that cannot be read."""

import json
import re
import tomllib
from pathlib import PurePosixPath
from typing import Any

from arena.entries.project import Project
from arena.text import printable, shorten

MAX_CRATES = 16
_MOST_READ = {"package.json": 1, "pyproject.toml": 1, "Cargo.toml": MAX_CRATES}
_MAX_TOML_KB = 256
# The TOML parser's memory grows with the square of the number of parts in a key.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+){32}""")
_LINE = re.compile(r"\bline (\d+),? column \d+(?:\)| \(char \d+\))$")


class _Unreadable(Exception):
    """What is wrong with a manifest. It may be published, so it quotes nothing of the file."""


def read_manifest(project: Project, name: PurePosixPath) -> dict[str, Any]:
    """The keys of a JSON or TOML manifest. One that cannot be read has none."""
    try:
        return _parse(project, name)
    except _Unreadable:
        return {}


def manifest_warning(project: Project) -> str:
    """A sentence on the first manifest that cannot be read, or nothing."""
    for name in (name for file, most in _MOST_READ.items() for name in project.named(file)[:most]):
        try:
            _parse(project, name)
        except _Unreadable as problem:
            return f"Its {printable(shorten(str(name), 200))} {problem}, so Arena may miss what it says."
    return ""


def _parse(project: Project, name: PurePosixPath) -> dict[str, Any]:
    text, is_json = project.text(name).removeprefix("\ufeff"), name.suffix == ".json"
    if not is_json and len(text) > _MAX_TOML_KB * 1024:
        raise _Unreadable(f"is larger than {_MAX_TOML_KB} KB")
    if not is_json and _LONG_KEY.search(text):
        raise _Unreadable("has a key of more than 32 parts")
    try:
        data = json.loads(text) if is_json else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = _LINE.search(str(error))
        raise _Unreadable(f"is not valid {name.suffix[1:].upper()}{f' at line {line[1]}' if line else ''}") from None
    if not isinstance(data, dict):
        raise _Unreadable("is not a JSON object")
    return data
