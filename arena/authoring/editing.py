"""Changes one entry of `bots` in a tournament file, and no other byte of it."""

import difflib
import re
from itertools import accumulate
from pathlib import Path

from arena.config.document import Node, Position, read_document
from arena.config.normalize import LINE_END
from arena.config.problems import Problems
from arena.config.sections import KeyValue, match_keys
from arena.decoding import find_encoding, is_code_page
from arena.errors import SettingError
from arena.games.settings import fold_word

_Edit = tuple[int, int, str]


class BotListEditor:
    """Edits the `bots` of a tournament file. Each change returns new bytes, which were read back to check them."""

    def __init__(self, data: bytes, file: Path) -> None:
        self._file = file
        self._encoding = codec, mark = find_encoding(data)
        self._ascii = is_code_page(data)
        # Stray bytes stay one character each, as they are in the text that was parsed.
        self._errors = "surrogateescape" if codec == "utf-8" else "surrogatepass"
        self._text = data[len(mark) :].decode(codec, self._errors)
        self._lines = LINE_END.split(self._text)
        ends = LINE_END.findall(self._text)
        self._line_end = ends[0] if ends else "\n"
        self._starts = [0, *accumulate(len(line) + len(end) for line, end in zip(self._lines, ends, strict=False))]
        self._root, normalized = read_document(data, Problems(file))
        self._normalized = normalized.split("\n")
        self._bots = _find(self._root, "bots")
        self.items = _items(self._bots)

    def with_bot(self, path: str) -> bytes:
        """The file with `path` at the end of `bots`."""
        return self._apply(self._addition(path), [*map(_values, self.items), path], f"add {path} to `bots`")

    def with_path(self, item: Node, path: str) -> bytes:
        """The file with one of `items` leading to `path`. Its name and arguments stay."""
        pair = _find(item, "path")
        old = pair.value if pair else item
        expected = [_values(other, old, path) for other in self.items]
        edit = self._offset(old.start), self._offset(old.end), self._word(path, old)
        return self._apply([edit], expected, f"change line {old.line} to {path}")

    def without(self, item: Node) -> bytes:
        """The file less one of two or more `items`. In a list of lines, it stays as a comment."""
        others = [other for other in self.items if other is not item]
        index = next(number for number, other in enumerate(self.items) if other is item)
        if self._bots and self._bots.value.bare:
            edits = [self._at(Position(line, 0), "# ") for line in range(item.line, item.end.line + 1)]
        elif index < len(others):
            edits = [(self._offset(item.start), self._offset(others[index].start), "")]
        else:
            edits = [(self._offset(others[-1].end), self._offset(item.end), "")]
        return self._apply(edits, [*map(_values, others)], f"remove the bot on line {item.line}")

    def _addition(self, path: str) -> list[_Edit]:
        word = self._word(path, self.items[-1] if self.items else None)
        if self._bots is None:
            if not self._root.bare:
                return [self._at(self._root.end, f", bots: [{word}]", back=1)]
            indent = self._indent(self._root.line)
            return [self._below(self._root.end, f"{indent}bots:", f"{indent}  - {word}")]
        key, bots = self._bots
        if bots.value == "" and bots.bare:
            return [self._below(key.end, f"{self._indent(key.line)}  - {word}")]
        if bots.is_empty():
            return [(self._offset(bots.start), self._offset(bots.end), f"[{word}]")]
        if isinstance(bots.value, list):
            return self._in_block(bots, word) if bots.bare else self._in_brackets(bots, bots.value, word)
        if isinstance(bots.value, tuple) and bots.bare:
            lines = range(bots.line, bots.end.line + 1)
            marks = [self._at(Position(line, bots.start.column), "- " if line == bots.line else "  ") for line in lines]
            return [*marks, self._below(bots.end, f"{self._indent(bots.line)}- {word}")]
        if isinstance(bots.value, str) and bots.bare:
            return [(self._offset(bots.start), self._offset(bots.end), f"[{self._word(bots.value)}, {word}]")]
        return [self._at(bots.start, "["), self._at(bots.end, f", {word}]")]

    def _in_block(self, bots: Node, word: str) -> list[_Edit]:
        lines = range(bots.line, bots.end.line + 1)
        first = next((line for line in lines if self._normalized[line - 1].lstrip().startswith("-")), bots.line)
        return [self._below(bots.end, f"{self._indent(first)}- {word}")]

    def _in_brackets(self, bots: Node, items: list[Node], word: str) -> list[_Edit]:
        if not items:
            return [self._at(bots.end, word, back=1)]
        last = items[-1]
        if not bots.line < last.end.line < bots.end.line:
            return [self._at(last.end, f", {word}")]
        line = self._indent(last.line) + word
        if self._normalized[last.end.line - 1][last.end.column :].lstrip().startswith(","):
            return [self._below(last.end, line + ",")]
        return [self._at(last.end, ","), self._below(last.end, line)]

    def _apply(self, edits: list[_Edit], expected: list[object], action: str) -> bytes:
        text = self._text
        for start, end, new in reversed(edits):
            text = text[:start] + new + text[end:]
        data = self._encoding.mark + text.encode(self._encoding.codec, self._errors)
        try:
            root = read_document(data, Problems(self._file)).root
            correct = [_values(item) for item in _items(_find(root, "bots"))] == expected
        except SettingError:
            correct = False
        if not correct or _settings(root) != _settings(self._root):
            raise SettingError(f"{self._file}: its layout cannot be edited safely. Please {action} yourself")
        return data

    def _word(self, text: str, like: Node | None = None) -> str:
        """`text` as YAML, in quotes if it needs them or its neighbour has them."""
        plain = re.fullmatch(r"[\w./][\w./*:-]*(?<!:)", text, re.ASCII if self._ascii else re.UNICODE)
        if plain and not (like and isinstance(like.value, str) and not like.bare):
            return text
        return '"' + "".join(map(self._escaped, text)) + '"'

    def _escaped(self, letter: str) -> str:
        if letter.isprintable() and letter not in '"\\' and (letter.isascii() or not self._ascii):
            return letter
        return f"\\u{ord(letter):04x}" if ord(letter) <= 0xFFFF else f"\\U{ord(letter):08x}"

    def _at(self, position: Position, new: str, back: int = 0) -> _Edit:
        offset = self._offset(position) - back
        return offset, offset, new

    def _below(self, end: Position, *lines: str) -> _Edit:
        """New lines after the one on which something ends. A folded text ends at the start of the next."""
        line = end.line - 1 if end.column else end.line - 2
        offset = self._starts[line] + len(self._lines[line])
        return offset, offset, "".join(self._line_end + new for new in lines)

    def _indent(self, line: int) -> str:
        text = self._lines[line - 1]
        return text[: len(text) - len(text.lstrip())]

    def _offset(self, position: Position) -> int:
        """Where a position in the normalized text lies in the file's own, whose line may be longer or shorter."""
        own, normalized = self._lines[position.line - 1], self._normalized[position.line - 1]
        column = position.column
        if len(own) != len(normalized):
            for _, start, end, own_start, own_end in difflib.SequenceMatcher(None, normalized, own).get_opcodes():
                if start <= position.column <= end:
                    column = own_end if position.column == end else min(own_end, own_start + position.column - start)
        return self._starts[position.line - 1] + min(column, len(own))


def _find(mapping: Node, key: str) -> KeyValue | None:
    return match_keys(mapping, [key], "", Problems(Path(), limit=None)).get(key)


def _items(bots: KeyValue | None) -> list[Node]:
    if bots is None or bots.value.is_empty():
        return []
    return bots.value.value if isinstance(bots.value.value, list) else [bots.value]


def _settings(root: Node) -> list[object]:
    """All but `bots`."""
    pairs = root.value if isinstance(root.value, tuple) else ()
    return [(key.value, _values(value)) for key, value in pairs if fold_word(str(key.value)) != "bots"]


def _values(node: Node, old: Node | None = None, new: str = "") -> object:
    """A node's values without their positions, with `new` for `old`."""
    if node is old:
        return new
    if isinstance(node.value, str):
        return node.value
    if isinstance(node.value, list):
        return [_values(item, old, new) for item in node.value]
    return tuple((_values(key), _values(value, old, new)) for key, value in node.value)
