"""Reads a YAML file as nodes, which keep each value as typed and know their lines."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from arena.config.normalize import normalize
from arena.config.problems import Problems
from arena.decoding import decode, is_code_page
from arena.text import quoted

MAX_BYTES = 1_000_000
MAX_DEPTH = 20
MAX_VALUES = 50_000
MAX_LENGTH = 10_000

_TOO_DEEP = f"it is nested more than {MAX_DEPTH} deep, the limit"
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_PLAIN_TAGS = {None, "!", *(f"tag:yaml.org,2002:{tag}" for tag in ("str", "int", "float", "bool", "seq", "map"))}
_LOADER = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader


class Position(NamedTuple):
    """A position in the normalized text. Lines count from 1 and columns from 0."""

    line: int
    column: int


@dataclass(slots=True)
class Node:
    """A word, a list of nodes, or a mapping as a tuple of key and value pairs."""

    value: "str | list[Node] | tuple[tuple[Node, Node], ...]"
    start: Position
    end: Position
    bare: bool = True
    """Whether it is written with no quotes or brackets around it."""

    @property
    def line(self) -> int:
        return self.start.line

    def is_empty(self, *, null: bool = True) -> bool:
        """Whether no value was given. Where a name may stand, `null` is a name."""
        if not isinstance(self.value, str):
            return False
        return not self.value.strip() or (null and self.bare and self.value.lower() in ("~", "null"))


class Document(NamedTuple):
    """A file's nodes, and the normalized text that their positions refer to."""

    root: Node
    text: str


@dataclass
class _InvalidYaml(Exception):
    line: int
    message: str
    final: bool = False


def read_bytes(path: Path, problems: Problems) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise problems.fatal(0, "there is no such file. Check the path, or write one with `arena init`") from None
    except IsADirectoryError:
        raise problems.fatal(0, "this is a folder. Give a tournament file, such as tournaments/demo.yaml") from None
    except OSError as error:
        raise problems.fatal(0, f"cannot read it: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise problems.fatal(0, "it is larger than 1 MB, the limit for a tournament file. A glob can list many bots")
    return data


def read_document(data: bytes, problems: Problems) -> Document:
    if is_code_page(data):
        problems.warn(0, "it is not UTF-8, so it was read as Windows-1252. If a name looks wrong, save it as UTF-8")
    text = decode(data)
    errors = []
    for tab_width in (2, 4, 8) if "\t" in text else (2,):
        normalized = normalize(text, tab_width)
        try:
            return Document(_compose(normalized), normalized)
        except _InvalidYaml as error:
            if error.final:
                raise problems.fatal(error.line, error.message) from None
            errors.append(error)
    furthest = max(errors, key=lambda error: error.line)
    tabs = ". The file has tabs: indent with spaces only" if re.search(r"^ *\t", text, re.M) else ""
    raise problems.fatal(furthest.line, furthest.message + tabs)


def _compose(text: str) -> Node:
    if control := _CONTROL.search(text):
        message = f"the control character {quoted(control[0])} cannot be in YAML. Remove it, and save as plain text"
        raise _InvalidYaml(text.count("\n", 0, control.start()) + 1, message, final=True)
    try:
        return _Composer(text).document()
    except yaml.MarkedYAMLError as error:
        raise _explain(error, text.split("\n")) from None


class _Composer:
    """Builds nodes from the parser's events, counting what each alias would expand to."""

    def __init__(self, text: str) -> None:
        self._events = yaml.parse(text, Loader=_LOADER)
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        self._values = 0
        self._characters = 0

    def document(self) -> Node:
        starts = (event for event in self._events if isinstance(event, yaml.NodeEvent))
        roots = (root for root in (self._node(event, 0) for event in starts) if not root.is_empty())
        first = next(roots, Node((), Position(1, 0), Position(1, 0)))
        if second := next(roots, None):
            raise _InvalidYaml(second.line, "a second YAML document begins here. Remove the `---` above it")
        return first

    def _node(self, event: Any, depth: int) -> Node:
        start = _position(event.start_mark)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), start)
        if depth > MAX_DEPTH:
            raise _InvalidYaml(start.line, _TOO_DEEP, final=True)
        if event.tag not in _PLAIN_TAGS:
            raise _InvalidYaml(
                start.line, f"YAML tags such as {quoted(event.tag)} are not read. Put the value in quotes"
            )
        values, characters = self._values, self._characters
        node = self._scalar(event, start) if isinstance(event, yaml.ScalarEvent) else self._nested(event, start, depth)
        if event.anchor:
            self._anchors[event.anchor] = node, self._values - values, self._characters - characters
        return node

    def _scalar(self, event: Any, start: Position) -> Node:
        end = _position(event.end_mark)
        if len(event.value) > MAX_LENGTH:
            raise _InvalidYaml(start.line, f"a value is longer than {MAX_LENGTH:,} characters, the limit", final=True)
        if not event.style and end.line > start.line and " - " in event.value:
            raise _InvalidYaml(end.line, "this list item runs on from the line above. Indent a list's items alike")
        self._count(1, len(event.value), start)
        return Node(event.value, start, end, bare=not event.style)

    def _nested(self, event: Any, start: Position, depth: int) -> Node:
        self._count(1, 0, start)
        items = []
        while not isinstance(inner := next(self._events), yaml.CollectionEndEvent):
            items.append(self._node(inner, depth + 1))
        # A block's own end lies past any comments that follow it.
        end = _position(inner.end_mark) if event.flow_style else items[-1].end
        if isinstance(event, yaml.SequenceStartEvent):
            return Node(items, start, end, bare=not event.flow_style)
        return Node(tuple(zip(items[::2], items[1::2], strict=True)), start, end, bare=not event.flow_style)

    def _alias(self, anchor: str, start: Position) -> Node:
        if anchor not in self._anchors:
            message = f"{quoted('*' + anchor)} refers to no finished anchor above it. Put a glob or a name in quotes"
            raise _InvalidYaml(start.line, message)
        node, values, characters = self._anchors[anchor]
        self._count(values, characters, start)
        return Node(node.value, start, Position(start.line, start.column + 1 + len(anchor)), node.bare)

    def _count(self, values: int, characters: int, position: Position) -> None:
        self._values += values
        self._characters += characters
        if self._values > MAX_VALUES or self._characters > MAX_BYTES:
            most = f"{MAX_VALUES:,} values or 1 MB of text"
            raise _InvalidYaml(position.line, f"with its aliases expanded it holds over {most}, the limit", final=True)


def _position(mark: Any) -> Position:
    return Position(mark.line + 1, mark.column)


def _explain(error: yaml.MarkedYAMLError, lines: list[str]) -> _InvalidYaml:
    """Reword a parser's error and find its line. The parser often notices a mistake lines after it was made."""
    context, problem = error.context or "", error.problem or ""
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    opened = error.context_mark.line + 1 if error.context_mark else line
    if "nesting depth" in problem:
        return _InvalidYaml(line, _TOO_DEEP, final=True)
    if "quoted scalar" in context and "escape" not in problem:
        line, hint = opened, "A quote opened here is never closed"
    elif "flow" in context:
        line, hint = min(opened, line), "Close the bracket, and put commas between its items"
    elif "simple key" in context:
        line, hint = opened, "Write `key: value` or `- item`, with the space, or begin a comment with #"
    elif "mapping values" in problem and line > 1 and re.fullmatch(r" *[^#:]+(:\S.*)?", lines[line - 2]):
        line, hint = line - 1, "Write `key: value`, with the space, and indent the next line to match"
    elif "mapping values" in problem:
        hint = "Indent the line like its neighbours, and put a value that holds `: ` in quotes"
    elif "block" in context:
        hint = "Indent the line like its neighbours, and put nothing after a closing quote or bracket"
    else:
        hint = "Put the value in single quotes"
    line = min(line, len(lines))
    return _InvalidYaml(line, f"{quoted(lines[line - 1].strip())} is not valid YAML ({problem}). {hint}")
