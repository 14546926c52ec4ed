"""Turns the `bots` of a tournament file into entries: paths, globs, builtins and commands, each with its own name."""

import os
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from arena.config.document import Node
from arena.config.grants import GRANT_KEYS, read_grants
from arena.config.keys import BotKeys
from arena.config.naming import find_bot, find_revision, is_builtin, name_of
from arena.config.params import check_protocol, read_params
from arena.config.paths import Glob, has_wildcard, is_glob, locate, missing_message
from arena.config.problems import Problems
from arena.config.sections import ParsedSection, read_section
from arena.config.sources import is_source
from arena.entries.entry import Entry
from arena.entries.git import FOLDER, SUBMODULE
from arena.entries.languages import Languages
from arena.entries.layout import is_entry
from arena.entries.plain_rule import is_plain_bot
from arena.errors import SettingError
from arena.games import Game
from arena.games.builtin.bots import builtin_bots
from arena.games.engine_game import engine_protocol
from arena.protocols import DEFAULT_PROTOCOL
from arena.rating.tally import MAX_BOTS
from arena.referee.player import Params
from arena.text import counted, printable, quoted

MAX_GLOBS = 200
_MAX_SHOWN = 200
_NEEDS_FOLDER = "with a `command`, `path` is the folder that it runs in. Give the folder, or no `path`"
SUBMISSIONS_FOLDER = "entries"
"""The folder beside the file into which `arena submit` copies bots."""


class _Listed(NamedTuple):
    entry: Entry
    line: int
    is_match: bool
    """Whether a glob found it."""


@dataclass(frozen=True)
class EntryReader:
    """Reads the `bots` of one tournament file. `game` is None if the file's game is wrong."""

    file: Path
    game: Game | None
    output: Path
    reuse: bool
    league: bool
    problems: Problems
    languages: Languages
    sandbox: str

    def read(self, bots: Node | None) -> tuple[Entry, ...]:
        if bots is None:
            return ()
        named: dict[str, _Listed] = {}
        items = bots.value if isinstance(bots.value, list) else [bots]
        if len(items) > MAX_BOTS:
            raise self._too_many(items[MAX_BOTS])
        optional: list[Entry] = []
        globs = 0
        for item in items:
            errors_before = self.problems.count
            if (bot := self._section(item)) is None:
                continue
            keys = bot.values
            try:
                is_pattern = self._is_glob(keys)
                globs += is_pattern
                entries = self._glob(bot, item.line) if is_pattern else self._single(bot, item.line)
            except ValueError as error:
                self.problems.error(item.line, f"{quoted(keys.path or keys.command[0])} cannot be used: {error}")
                continue
            except SettingError as error:
                self.problems.error(item.line, str(error))
                continue
            if self.problems.count > errors_before:
                entries = [with_mistake(entry, self.problems.errors[errors_before]) for entry in entries]
            optional += [entry for entry in entries if entry.optional]
            for entry in (entry for entry in entries if not entry.optional):
                self._add(_Listed(entry, item.line, is_pattern), named)
            if len(named) > MAX_BOTS or globs > MAX_GLOBS:
                raise self._too_many(item)
        return self._with_optional({name: listed.entry for name, listed in named.items()}, optional)

    def _add(self, new: _Listed, named: dict[str, _Listed]) -> None:
        """A bot that is listed alone takes the place of a glob's match of its path and name."""
        old = named.setdefault(new.entry.name, new)
        if old is not new and (old.entry.path != new.entry.path or old.is_match == new.is_match):
            self.problems.error(new.line, clash := self._name_clash(old, new))
            named[new.entry.name] = old._replace(entry=with_mistake(old.entry, clash))
        elif old.is_match:
            named[new.entry.name] = new

    def _with_optional(self, entries: dict[str, Entry], optional: list[Entry]) -> tuple[Entry, ...]:
        """Add the optional entries. One whose name is taken is excluded, under a name that tells it apart."""
        paths = {entry.path for entry in entries.values() if not entry.revision}
        for entry in optional:
            if entry.path is None or entry.path in paths:
                continue
            paths.add(entry.path)
            if entry.name in entries:
                names = (entry.path.name, f"{entry.path.parent.name}/{entry.path.name}")
                spare = chain(map(printable, names), (f"{entry.name} ({number})" for number in count(2)))
                refusal = f"has the name {quoted(entry.name)}, which another bot has. Rename it"
                entry = replace(entry, name=next(name for name in spare if name not in entries), refusal=refusal)
            elif len(entries) >= MAX_BOTS:
                entry = replace(entry, refusal=f"is past the limit of {MAX_BOTS:,} bots")
            entries[entry.name] = entry
        return tuple(entries.values())

    def has_glob(self, item: Node) -> bool:
        bot = self._section(item)
        return bot is not None and self._is_glob(bot.values)

    def _is_glob(self, keys: BotKeys) -> bool:
        return not keys.command and is_glob(keys.path or "", self.file.parent)

    def _section(self, item: Node) -> ParsedSection[BotKeys] | None:
        if item.is_empty(null=False) or is_source(item):
            return None
        if isinstance(item.value, str):
            return ParsedSection(BotKeys(path=item.value), {}, frozenset())
        if isinstance(item.value, list):
            self.problems.error(item.line, "a bot must be a path or `key: value` lines, not a list within the list")
            return None
        first, value = item.value[0] if len(item.value) == 1 else (item, item)
        if isinstance(first.value, str) and isinstance(value.value, str) and is_builtin(first.value + ":"):
            # `builtin: greedy`, with a space.
            return ParsedSection(BotKeys(path=f"builtin:{value.value}"), {}, frozenset())
        checked = read_section(BotKeys, item, "a bot", self.problems)
        keys = checked.values
        check_protocol(keys.protocol, checked.line("protocol"), self.game, self.problems)
        if not checked.invalid and not keys.path and not keys.command:
            self.problems.error(item.line, "this bot needs a `path` or a `command`, indented like its `name`")
        return checked if not checked.invalid & {"path", "command"} and (keys.path or keys.command) else None

    def _single(self, bot: ParsedSection[BotKeys], line: int) -> list[Entry]:
        keys, base = bot.values, self.file.parent
        if keys.command and keys.main:
            raise ValueError("a bot has a `command` or a `main`, and not both")
        name, path, revision = find_revision(keys.path or "", base) or ("", None, None)
        if revision:
            if keys.command and revision.mode not in (FOLDER, SUBMODULE):
                raise ValueError(_NEEDS_FOLDER)
        elif keys.command:
            path = self._folder(keys.path) if keys.path else None
            name = keys.name or (name_of(path) if path else self._script_name(keys.command))
        elif self.game is None and is_builtin(keys.path or ""):
            return []
        else:
            name, path = find_bot(keys.path or "", base, self.game)
        if path and not revision and (self.file.is_relative_to(path) or self.output.is_relative_to(path)):
            risk = "holds this file or the results: the bot can read them, and is a new version whenever they change"
            self.problems.warn(line, f"the folder of {quoted(keys.name or name)} {risk}. Give it a folder of its own")
        grants = read_grants(bot, base, self.sandbox, self.problems)
        params = self._params(bot)
        return [replace(self._entry(keys.name or name, path, keys), grants=grants, params=params, revision=revision)]

    def _folder(self, typed: str) -> Path:
        path = locate(typed, self.file.parent)
        if not os.path.exists(path):
            raise SettingError(missing_message(typed, path))
        if not os.path.isdir(path):
            raise ValueError(_NEEDS_FOLDER)
        return path

    def _script_name(self, command: tuple[str, ...]) -> str:
        """The name of the file among its first words, as in `ruby legacy.rb`, or else of the program."""
        files = [path for word in command[:10] if os.path.isfile(path := self.file.parent / word)]
        own = [path for path in files if path.is_relative_to(self.file.parent)]
        return name_of(own[0] if own else files[-1] if files else Path(command[0])) or "command"

    def _glob(self, bot: ParsedSection[BotKeys], line: int) -> list[Entry]:
        keys, typed = bot.values, bot.values.path or ""
        if granted := [key for key in GRANT_KEYS if bot.node(key)]:
            raise ValueError(
                f"`{granted[0]}` is a grant to one bot, and a glob may match anybody's. List that bot alone"
            )
        glob = Glob(typed, self.file.parent)
        if not os.path.isdir(glob.folder) and not self.league and glob.folder != self.file.parent / SUBMISSIONS_FOLDER:
            raise SettingError(missing_message(typed, glob.folder))
        matches = [path for path in glob.matches() if not self._is_file_or_output(path, glob.folder)]
        plain = [path for path in matches if is_plain_bot(path)]
        optional = sorted(path for path in {*matches} - {*plain} if is_entry(path, self.languages))
        if others := sorted({*matches} - {*plain, *optional}):
            listed = ", ".join(map(self._show, others[:_MAX_SHOWN])) + (", ..." if others[_MAX_SHOWN:] else "")
            what = counted(len(others), "match that is no bot", "matches that are no bots")
            self.problems.warn(line, f"{quoted(typed)} skips {what}: {listed}")
        elif not matches and not self.league:
            self.problems.warn(line, f"{quoted(typed)} matches nothing")
        if keys.name and len(plain) > 1:
            raise ValueError(f"it matches {len(plain)} bots, which cannot share one `name`. Remove the name")
        # An optional entry changes no other's name.
        names = _glob_names(plain + optional, glob) | _glob_names(plain, glob)
        params = self._params(bot)
        entries = [
            replace(self._entry(keys.name or names[path], path, keys), params=params, is_match=True)
            for path in plain + optional
        ]
        return [*entries[: len(plain)], *(replace(entry, optional=True) for entry in entries[len(plain) :])]

    def _is_file_or_output(self, path: Path, start: Path) -> bool:
        """Whether `path` is or holds the tournament file or its results, or is one of those results."""
        path = Path(os.path.realpath(path))
        inside = path.is_relative_to(self.output) and not start.is_relative_to(self.output)
        return inside or self.output.is_relative_to(path) or self.file.is_relative_to(path)

    def _entry(self, name: str, path: Path | None, keys: BotKeys) -> Entry:
        reuse = self.reuse if keys.reuse is None else keys.reuse
        entry = Entry(name, path, keys.command, keys.args, reuse, self.file.parent, keys.main or "")
        return replace(entry, protocol=keys.protocol or "", declines_reuse=keys.reuse is False)

    def _params(self, bot: ParsedSection[BotKeys]) -> Params:
        has_engines = self.game is None or bool(engine_protocol(self.game))
        return read_params(bot.node("params"), self.problems, has_engines and bot.values.protocol != DEFAULT_PROTOCOL)

    def _too_many(self, item: Node) -> SettingError:
        return self.problems.fatal(item.line, f"too many bots: the limit is {MAX_BOTS:,}, in at most {MAX_GLOBS} globs")

    def _name_clash(self, first: _Listed, second: _Listed) -> str:
        both = [
            f"{self._show(entry.path) if entry.path else quoted(' '.join(entry.command))}"
            + f" (line {line})" * bool(line)
            for entry, line, _ in (first, second)
        ]
        name = quoted(first.entry.name)
        return f"two bots are named {name}: {' and '.join(both)}. Remove or rename one, or set its `name`"

    def _show(self, path: Path) -> str:
        for name, builtin in builtin_bots(self.game).items() if self.game else ():
            if path == builtin:
                return f"builtin:{name}"
        relative = os.path.relpath(path, self.file.parent)
        return printable(str(path) if relative.startswith("../../") else relative)


def with_mistake(entry: Entry, error: str) -> Entry:
    """`entry`, marked so that a command which ignores the mistakes under `bots` cannot play it by name."""
    return replace(entry, refusal=f"is listed with a mistake: {error}")


def _glob_names(bots: list[Path], glob: Glob) -> dict[Path, str]:
    """Each bot's own name, or its folder's where the name does not tell it from the others."""
    folders = defaultdict(set)
    for path in bots:
        folders[name_of(path)].add(path.parent)
    # In `*/bot.py` the first entry gets the name that it will keep when a second arrives.
    fixed = len(glob.parts) > 1 and not has_wildcard(Path(glob.parts[-1]).stem)
    level = next((above for above, part in enumerate(reversed(glob.parts[:-1])) if has_wildcard(part)), 0)
    return {path: name_of(path.parents[level] if fixed or len(folders[name_of(path)]) > 1 else path) for path in bots}
