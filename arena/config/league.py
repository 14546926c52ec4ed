"""Reads the keys that only a league uses: `roster` and `closes`. The roster's own file is not opened here."""

from datetime import datetime
from pathlib import Path

from arena.config.closes import parse_moment
from arena.config.document import Node
from arena.config.keys import PATH_ALIASES
from arena.config.paths import locate
from arena.config.problems import Problems
from arena.config.roster_source import RosterSource
from arena.config.sections import match_keys, to_python
from arena.config.values import parse_names
from arena.text import quoted


def read_closes(node: Node | None, problems: Problems) -> datetime | None:
    if node is None:
        return None
    try:
        return parse_moment(node.value if isinstance(node.value, str) else "a list")
    except ValueError as error:
        problems.error(node.line, f"closes {error}")
        return None


def read_roster_source(node: Node | None, folder: Path, problems: Problems) -> RosterSource | None:
    if node is None:
        return None
    if isinstance(node.value, tuple):
        keys = match_keys(node, ("path", "id", "name"), "`roster`", problems, PATH_ALIASES)
        given = {key: to_python(value) for key, (_, value) in keys.items()}
    else:
        given = {"path": node.value}
    file, id = given.get("path"), given.get("id", "")
    try:
        names = parse_names(given.get("name", []))
    except ValueError:
        names = None
    if not (isinstance(file, str) and file.strip() and isinstance(id, str)) or names is None:
        example = "{path: class.csv, id: Email, name: [First name, Last name]}"
        problems.error(node.line, f"roster must be one CSV file, or a file with its columns: {example}")
        return None
    try:
        return RosterSource(locate(file.strip(), folder), id.strip(), names)
    except ValueError as error:
        problems.error(node.line, f"roster {quoted(file)} cannot be used: {error}")
        return None
