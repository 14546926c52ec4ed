"""Matches a mapping's keys to the known ones, and checks its values against a model."""

import difflib
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import ValidationError

from arena.config.document import Node
from arena.config.keys import BotKeys, FileKeys, Keys, LimitKeys
from arena.config.problems import Problems
from arena.games.settings import fold_word
from arena.text import quoted

S = TypeVar("S", bound=Keys)

_LOCATIONS: dict[str, type[Keys]] = {
    "at the top, with no indent": FileKeys,
    "under `limits:`": LimitKeys,
    "in an entry of `bots`": BotKeys,
}


class KeyValue(NamedTuple):
    """A key as it was typed, and its value."""

    key: Node
    value: Node


@dataclass(frozen=True)
class ParsedSection(Generic[S]):
    """A section's valid values. Keys in `invalid` had errors, and have their defaults."""

    values: S
    given: dict[str, KeyValue]
    invalid: frozenset[str]

    def line(self, key: str) -> int:
        return self.given[key].key.line if key in self.given else 0

    def node(self, key: str) -> Node | None:
        """The value of `key`, unless it is left out or empty."""
        return self.given[key].value if key in self.given and not _left_empty(key, self.given[key].value) else None


def read_section(model: type[S], node: Node | None, what: str, problems: Problems) -> ParsedSection[S]:
    given = match_keys(node, model.model_fields, what, problems)
    data = {key: to_python(value) for key, (_, value) in given.items() if not _left_empty(key, value)}
    invalid = set()
    try:
        model.model_validate(data)
    except ValidationError as failure:
        for error in failure.errors():
            key = str(error["loc"][0])
            invalid.add(key)
            problems.error(given[key].key.line, f"{key} {error['ctx']['error']}")
    values = model.model_validate({key: typed for key, typed in data.items() if key not in invalid})
    return ParsedSection(values, given, frozenset(invalid))


def match_keys(
    node: Node | None, known: Collection[str], what: str, problems: Problems, aliases: Mapping[str, str] | None = None
) -> dict[str, KeyValue]:
    """The keys of a mapping by their proper names, with those of its `<<` merges. `aliases` has other spellings."""
    if node is None or node.value == []:
        return {}
    if not isinstance(node.value, tuple):
        found = quoted(node.value) if isinstance(node.value, str) else "a list: remove the dashes or brackets"
        problems.error(node.line, f"{what} must be `key: value` lines, with a space after each colon, not {found}")
        return {}
    by_folded_name = {fold_word(key): key for key in known} | dict(aliases or {})
    merged: dict[str, KeyValue] = {}
    own: dict[str, KeyValue] = {}
    for key, value in node.value:
        if not isinstance(key.value, str):
            problems.error(key.line, "a key must be one word, not a list or a mapping")
        elif key.value == "<<":
            for source in value.value if isinstance(value.value, list) else [value]:
                merged = match_keys(source, known, "what `<<` merges", problems, aliases) | merged
        elif (name := by_folded_name.get(fold_word(key.value))) is None:
            problems.error(key.line, f"unknown key {quoted(key.value)}{_hint(key.value, known, what)}")
        elif name in own:
            problems.error(key.line, f'repeated key "{name}": it is already on line {own[name].key.line}. Keep one')
        else:
            own[name] = KeyValue(key, value)
    return merged | own


def to_python(node: Node, depth: int = 2) -> Any:
    """A word or a list of words as Python values. Anything deeper becomes `{}`, which no key accepts."""
    if isinstance(node.value, str):
        return node.value
    if isinstance(node.value, list) and depth > 1:
        return [to_python(item, depth - 1) for item in node.value if not (item.bare and item.value == "")]
    return {}


def _left_empty(key: str, value: Node) -> bool:
    return value.is_empty(null=key not in ("name", "path"))


def _hint(typed: str, known: Collection[str], what: str) -> str:
    word = fold_word(typed)[:100]
    if re.match(r"[\w -]+[:=]\S", typed):
        return ". Write `key: value`, with a space after the colon"
    if not known:
        return f". There are no {what}"
    nearest = max(known, key=lambda key: difflib.SequenceMatcher(None, word, key).ratio())
    guess = f' (did you mean "{nearest}"?)'
    if difflib.SequenceMatcher(None, word, nearest).ratio() >= 0.7:
        return guess
    for location, model in _LOCATIONS.items():
        if word in model.model_fields:
            return f' here: "{word}" belongs {location}'
    return f'. The nearest is "{nearest}"; the keys of {what} are {", ".join(known)}'
