"""Reads the items of `bots` that name an earlier tournament: `{from: league.yaml, top: 8}`."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from arena.config.document import Node
from arena.config.model import Config, Source
from arena.config.paths import locate, missing_message
from arena.config.problems import Problems
from arena.config.quantities import parse_whole
from arena.config.sections import match_keys
from arena.errors import SettingError
from arena.games.settings import fold_word
from arena.rating.tally import MAX_BOTS
from arena.text import printable, quoted

MAX_SOURCES = 64
MAX_STAGES = 16


def is_source(item: Node) -> bool:
    keys = item.value if isinstance(item.value, tuple) else ()
    return any(isinstance(key.value, str) and fold_word(key.value) == "from" for key, _ in keys)


def find_file(node: Node, folder: Path) -> Path:
    """The tournament file that another file names. Raises ValueError with the rest of a sentence."""
    if not isinstance(node.value, str) or node.is_empty():
        raise ValueError("must be one tournament file, such as league.yaml")
    typed = node.value.strip()
    try:
        path = locate(typed, folder)
    except ValueError as error:
        raise ValueError(f"{quoted(typed)} cannot be used: {error}") from None
    if not os.path.exists(path):
        raise ValueError(missing_message(typed, path))
    if not os.path.isfile(path) or path.name == "results.db":
        raise ValueError(f"{quoted(typed)} is not a tournament file. Give the file, whose `output` finds its results")
    return path


def cycle_message(files: list[Path]) -> str:
    chain = " -> ".join(printable(file.name) for file in files)
    return f"files may not include each other or themselves: {chain}. Remove one from the other"


class StageFiles:
    """Loads the files that a tournament file takes bots from, each once, with `load`."""

    def __init__(self, load: Callable[[Path, "StageFiles"], Config]) -> None:
        self._load = load
        self._loaded: dict[Path, Config | SettingError] = {}
        self._open: list[Path] = []

    def read(self, file: Path, bots: Node | None, output: Path, problems: Problems) -> tuple[Source, ...]:
        """The sources among the `bots` of `file`, whose results go to `output`."""
        items = [] if bots is None else bots.value if isinstance(bots.value, list) else [bots]
        items = [item for item in items if is_source(item)]
        if len(items) > MAX_SOURCES:
            problems.error(items[MAX_SOURCES].line, f"too many items have `from`: the limit is {MAX_SOURCES}")
            return ()
        self._open.append(file)
        try:
            return tuple(self._sources(file, items, output, problems))
        finally:
            self._open.pop()

    def _sources(self, file: Path, items: list[Node], output: Path, problems: Problems) -> Iterator[Source]:
        outputs = {output: "this file"}
        for item in items:
            keys = match_keys(item, ("from", "top"), "an item with `from`", problems)
            top = None
            try:
                if "top" in keys and not (node := keys["top"].value).is_empty():
                    top = parse_whole(node.value if isinstance(node.value, str) else "a list", 1, MAX_BOTS)
            except ValueError as error:
                problems.error(keys["top"].key.line, f"top {error}")
            try:
                config = self._config(find_file(keys["from"].value, file.parent))
            except ValueError as error:
                problems.error(item.line, f"from {error}")
            except SettingError as error:
                problems.error(item.line, str(error))
            else:
                label = printable(os.path.relpath(config.path, file.parent))
                if config.output in outputs:
                    same = f"{label} has the same output folder as {outputs[config.output]}"
                    problems.error(item.line, f"{same}. List a file once, and give each its own `name` or `output`")
                    continue
                outputs[config.output] = f"the file on line {item.line}"
                yield Source(config, top, label)

    def _config(self, path: Path) -> Config:
        if path in self._open:
            raise SettingError(cycle_message([*self._open[self._open.index(path) :], path]))
        if len(self._open) >= MAX_STAGES:
            raise SettingError(f"`from` leads through more than {MAX_STAGES} files, the limit")
        if path not in self._loaded:
            try:
                self._loaded[path] = self._load(path, self)
            except SettingError as error:
                # In a long chain, the files' headings would crowd out the cause.
                causes = [line for line in str(error).splitlines() if not line.endswith(" problems:")]
                self._loaded[path] = SettingError("\n".join(causes[:10]))
        if isinstance(loaded := self._loaded[path], SettingError):
            raise loaded
        return loaded
