"""The options that give each round one of a few things: a word or a number of a list, or a file such as a map."""

import os
import sys
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import Any

from arena.decoding import text_stream
from arena.games.chance import Chance
from arena.games.folders.names import is_clutter, is_readme
from arena.games.number_options import MAX_CHARACTERS, MAX_ITEMS
from arena.games.options import Option, Typed, in_turn, split_list
from arena.text import did_you_mean, quoted, shorten

_ALL = "*"


class _OneOf(Option):
    """An option whose setting is one of `values`, or a list of them that is taken in turn."""

    def __init__(self, default: Typed, help: str, values: Mapping[str, Any], hidden: bool) -> None:
        super().__init__(default, f"{help or 'one a round'} ({shorten(', '.join(values), 200)})")
        self.hidden_from_bots = hidden
        self._values = values
        self._by_spelling: dict[str, list[str]] = {}
        for name in values:
            for spelling in {spelling.casefold() for spelling in self._spellings(name)}:
                self._by_spelling.setdefault(spelling, []).append(name)

    def parse(self, typed: Typed) -> Any:
        if sum(map(len, typed)) > MAX_CHARACTERS:
            raise ValueError(f"the value is over {MAX_CHARACTERS:,} characters long")
        words = typed if isinstance(typed, list) else [typed] if typed in self._values else split_list(typed)
        if words in ([], [""]):
            raise ValueError(f"the list is empty; {self._advice}")
        names: list[str] = []
        for word in words:
            names += self._find(word)
            if len(names) > MAX_ITEMS:
                raise ValueError(f"a list may have at most {MAX_ITEMS:,} items")
        return [self._values[name] for name in names] if len(set(names)) > 1 else self._values[names[0]]

    def draw(self, setting: Any, round: int, chance: Chance) -> Any:
        return in_turn(setting, round)

    @property
    def _advice(self) -> str:
        return f"write one of {shorten(', '.join(self._values), 300)}, or a list of them"

    def _spellings(self, name: str) -> list[str]:
        return [name]

    def _find(self, word: str) -> list[str]:
        """The name that `word` spells, or all that it matches as a pattern."""
        if word in self._values:
            return [word]
        folded = word.strip().casefold().replace("\\", "/").removeprefix("./")
        if same := self._by_spelling.get(folded):
            if len(same) > 1:
                raise ValueError(f"{quoted(word)} may mean {' or '.join(same[:5])}; write the whole name")
            return same
        found = {name for text, names in self._by_spelling.items() if fnmatchcase(text, folded) for name in names}
        if not found:
            raise ValueError(f"there is no {quoted(word)}{did_you_mean(word, self._values)}; {self._advice}")
        return [name for name in self._values if name in found]


class Choice(_OneOf):
    """One of `choices`, which are words or numbers, or a list of them that is taken in turn. Its value is one."""

    def __init__(
        self,
        default: str | float | Sequence[str | float],
        help: str = "",
        *,
        choices: Sequence[str | float],
        hidden: bool = False,
    ) -> None:
        if not isinstance(choices, list | tuple | range) or not 0 < len(choices) <= MAX_ITEMS:
            raise TypeError(f"`choices` must be a list of 1 to {MAX_ITEMS:,} words or numbers, not {choices!r}")
        if not all(isinstance(choice, str | int | float) and str(choice).isprintable() for choice in choices):
            raise TypeError(f"each of `choices` must be a number or one line of text, unlike in {choices!r}")
        typed = str(default) if isinstance(default, str | int | float) else list(map(str, default))
        super().__init__(typed, help, {str(choice): choice for choice in choices}, hidden)

    def _find(self, word: str) -> list[str]:
        try:
            equal = [name for name, value in self._values.items() if value == float(word)]
        except ValueError:
            equal = []
        return equal[:1] or super()._find(word)


class Files(_OneOf):
    """The files that match `pattern`, which is relative to the module that calls this. They take turns by round.

    Its value is one file's name, below the pattern's folder. `read` gives that file's text.
    """

    def __init__(
        self, pattern: str, help: str = "", *, default: str | Sequence[str] = _ALL, hidden: bool = False
    ) -> None:
        whole = PurePosixPath(pattern)
        self._fixed = PurePosixPath(*takewhile(lambda part: not set(part) & set("*?["), whole.parts[:-1]))
        caller = Path(sys._getframe(1).f_globals.get("__file__", "game.py")).absolute()
        self._folder = Path(os.path.normpath(caller.parent / self._fixed))
        found = (path for path in self._folder.glob(str(whole.relative_to(self._fixed))) if path.is_file())
        names = [path.relative_to(self._folder) for path in found if not is_readme(path.name)]
        usable = sorted(str(name) for name in names if not any(map(is_clutter, name.parts)))
        if not usable:
            raise FileNotFoundError(f"no file matches {quoted(pattern)}, beside {caller.name}")
        if odd := [name for name in usable if not name.isprintable()]:
            raise ValueError(f"the name of the file {quoted(odd[0])} cannot be put in a line of text. Rename it")
        typed = default if isinstance(default, str) else list(default)
        super().__init__(typed, help, {name: name for name in usable}, hidden)

    def path(self, name: str) -> Path:
        """Where the file is that a round's value names."""
        if name not in self._values:
            raise KeyError(f"there is no file {name!r} in {self._fixed}")
        return self._folder / name

    def read(self, name: str) -> str:
        """The text of the file that a round's value names, with `\\n` for every line end."""
        with self.path(name).open("rb") as file:
            return text_stream(file).read()

    def _spellings(self, name: str) -> list[str]:
        return [name, os.path.splitext(name)[0], str(self._fixed / name)]


def choices_of(option: Option) -> list[Any]:
    """Every value of a Choice or of Files. Other options list none."""
    return list(option._values.values()) if isinstance(option, _OneOf) else []
