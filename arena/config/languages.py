"""Reads the `languages` of a tournament file: rows of its own, and changes to the builtin ones."""

import re
from pathlib import Path, PurePath
from typing import Any

from arena.config.document import Node
from arena.config.grants import read_environment, read_paths
from arena.config.keys import LanguageKeys
from arena.config.problems import Problems
from arena.config.sections import read_section
from arena.entries.archives import is_archive
from arena.entries.languages import LANGUAGES, OTHER_LANGUAGES, Language, Languages, language_of
from arena.text import did_you_mean, quoted

MAX_LANGUAGES = 100
PLACEHOLDERS = ("main", "sources", "out", "scratch", "heap", "memory", "stack")


def read_languages(node: Node | None, base: Path, problems: Problems) -> Languages:
    if node is None:
        return LANGUAGES
    if not isinstance(node.value, tuple) or len(node.value) > MAX_LANGUAGES:
        example = "`.lua: {run: [lua, '{main}']}`"
        problems.error(node.line, f"languages must be at most {MAX_LANGUAGES} lines such as {example}")
        return LANGUAGES
    rows: dict[str, Language] = {}
    for key, value in node.value:
        suffix = f".{str(key.value).strip().lstrip('*.').lower()}"
        if not re.fullmatch(r"\.[a-z0-9_+-]{1,20}", suffix) or (is_archive(suffix) and suffix not in LANGUAGES):
            problems.error(key.line, "a language is named by the ending of its source files, such as .kt")
        elif suffix in rows:
            problems.error(key.line, f"repeated language {quoted(suffix)}. Keep one")
        elif row := _read_row(suffix, value, base, problems):
            rows[suffix] = row
    return {**LANGUAGES, **rows}


def _read_row(suffix: str, node: Node, base: Path, problems: Problems) -> Language | None:
    _restore_placeholders(node)
    row = read_section(LanguageKeys, node, "a language", problems)
    keys, builtin = row.values, language_of(PurePath(f"bot{suffix}"), LANGUAGES)
    if not builtin and not keys.run:
        if not row.invalid:
            problems.error(node.line, f"the language {suffix} needs `run`, the command that starts a bot")
        return None
    for key, words in (("build", keys.build), ("run", keys.run)):
        for name in re.findall(r"(?<!\$)\{([a-z]+)\}", " ".join(words)):
            if name not in PLACEHOLDERS and (hint := did_you_mean(name, PLACEHOLDERS)):
                problems.error(row.line(key), f"{key} has the unknown placeholder {{{name}}}{hint}")
    changes: dict[str, Any] = {key: getattr(keys, key) for key in ("build", "run", "processes") if row.node(key)}
    if env := read_environment(row.node("env"), problems):
        changes["env"] = (*(builtin.env if builtin else ()), *env)
    language = builtin or Language(OTHER_LANGUAGES.get(suffix, suffix), ())
    read = tuple(str(grant.path) for grant in read_paths(keys.read, base, row.line("read"), problems))
    return language.changed(changes, name=keys.name or language.name, read=read)


def _restore_placeholders(row: Node) -> None:
    """In `[lua, {main}]`, YAML reads the placeholder as a mapping with one empty key."""
    for _, words in row.value if isinstance(row.value, tuple) else ():
        for word in words.value if isinstance(words.value, list) else ():
            if isinstance(word.value, tuple) and len(word.value) == 1 and word.value[0][1].is_empty():
                word.value = f"{{{word.value[0][0].value}}}"
