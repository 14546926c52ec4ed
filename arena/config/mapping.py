"""Reads a tournament or a bot that a program gives as a mapping, by the rules of a tournament file."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count
from numbers import Number
from pathlib import Path
from typing import Any

from arena.config.document import MAX_DEPTH, MAX_LENGTH, MAX_VALUES, Node, Position
from arena.config.entries import EntryReader
from arena.config.grants import exposing_reads
from arena.config.keys import FileKeys
from arena.config.load import load_config
from arena.config.model import Config
from arena.config.problems import Problems
from arena.config.python_values import as_text, wrong_kind
from arena.config.referee import check_referee_settings
from arena.config.sections import ParsedSection, to_python
from arena.entries.entry import Entry
from arena.errors import SettingError
from arena.games.options import Typed

_FILE = Path("tournament")
"""What a mapping is called in messages. Its paths and its default output are as for such a file in this folder."""
_NOWHERE = Position(0, 0)


def load_mapping(keys: Mapping[str, Any], need_bots: bool = True, output: Path | None = None) -> Config:
    path, root = mapping_document(keys)
    return load_config(path, need_bots, output=output, root=root)


def mapping_document(keys: Mapping[str, Any]) -> tuple[Path, Node]:
    """The file that a mapping stands for, and its nodes."""
    return _FILE, _as_node("the tournament", keys, count())


def read_bot(keys: Mapping[str, Any], config: Config, warn: Callable[[str], None]) -> Entry:
    """One item of `bots`, with its paths relative to the working folder."""
    problems, file = Problems(Path("a bot")), Path.cwd() / _FILE
    reader = EntryReader(
        file, config.game, config.output, config.reuse, False, problems, config.languages, config.sandbox
    )
    entries = reader.read(_as_node("a bot", keys, count()))
    for _, message in exposing_reads(config.path, [config.output], entries, {}, config.roster, config.sources):
        problems.error(0, message)
    check_referee_settings(config.game, ParsedSection(FileKeys(), {}, frozenset()), entries, problems)
    problems.raise_errors()
    if len(entries) != 1:
        raise SettingError(f"the path of a bot must match one bot, not {len(entries):,}")
    for warning in problems.warnings:
        warn(warning)
    return entries[0]


def as_typed(what: str, value: object) -> Typed:
    """A value or a list of values, as it would be typed."""
    typed: Typed = to_python(_as_node(what, value, count()))
    if not all(isinstance(item, str) for item in (typed if isinstance(typed, list) else [typed])):
        raise SettingError(f"{what} must be one value or a list of values")
    return typed


def _as_node(what: str, value: object, values: Iterator[int], depth: int = 0) -> Node:
    if next(values) >= MAX_VALUES or depth > MAX_DEPTH:
        raise SettingError(f"{what} has over {MAX_VALUES:,} values or is nested over {MAX_DEPTH} deep, the limits")

    def inner(item: object) -> Node:
        return _as_node(what, item, values, depth + 1)

    if hasattr(value, "tolist"):  # NumPy's and pandas' values.
        value = value.tolist()
    if value is None:
        return Node("", _NOWHERE, _NOWHERE)
    if isinstance(value, Mapping):
        return Node(tuple((inner(key), inner(item)) for key, item in value.items()), _NOWHERE, _NOWHERE, False)
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        items = sorted(value, key=lambda item: as_text(what, item)) if isinstance(value, set | frozenset) else value
        return Node([inner(item) for item in items], _NOWHERE, _NOWHERE, False)
    if not isinstance(value, str | Number | os.PathLike):
        raise wrong_kind(what, "can hold only text, numbers, paths, lists and mappings", value)
    text = as_text(what, value)
    if len(text) > MAX_LENGTH:
        raise SettingError(f"{what} has a value that is longer than {MAX_LENGTH:,} characters, the limit")
    return Node(text.lower() if isinstance(value, bool) else text, _NOWHERE, _NOWHERE, False)
