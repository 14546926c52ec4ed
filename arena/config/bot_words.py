"""The bot that a command's BOT stands for: a path, a builtin, a name in the tournament file, or a revision of one."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from arena.config.model import Config
from arena.config.naming import exists, find_bot, find_revision, is_builtin, revision_splits
from arena.entries.entry import Entry
from arena.entries.revisions import resolve_revision
from arena.errors import SettingError
from arena.text import did_you_mean, listed, printable, quoted, shorten

_PREFIX = "bot:"


def find_entry(config: Config, word: str, warn: Callable[[str], None]) -> Entry:
    """A path comes before a name, unless the word is `bot:NAME`."""
    here, named = Path.cwd(), {entry.name: entry for entry in config.entries}
    if word.startswith(_PREFIX) and not exists(word, here):
        name = word.removeprefix(_PREFIX).strip()
        if entry := _named(name, named):
            return entry
        raise SettingError(f"there is no bot named {quoted(name)}{_names_hint(config, name)}")
    if is_builtin(word):
        return _plain(config, word)
    stems = [word, *(stem for stem, _ in revision_splits(word))]
    name = next((stem for stem in stems if stem in named), "")
    if name and not exists(word, here) and (name == word or not exists(name, here)):
        return _named(word, named) or named[name]
    try:
        entry = _plain(config, word)
    except SettingError as error:
        if config.entries or config.bot_errors:
            raise SettingError(f"{error}. Nor is it the name of a bot{_names_hint(config, word)}") from None
        raise
    if name and replace(named[name], name=entry.name, base=Path(), is_match=False, revision=entry.revision) != entry:
        both = f"{quoted(name)} is both a path and the name of a bot in {printable(config.path.name)}"
        warn(f"{both}, and the path is used. For the name, write {_PREFIX}{printable(word)}")
    return entry


def _plain(config: Config, word: str) -> Entry:
    if found := find_revision(word, Path.cwd()):
        name, path, revision = found
        return Entry(name, path, reuse=config.reuse, revision=revision)
    return Entry(*find_bot(word, Path.cwd(), config.game), reuse=config.reuse)


def _named(word: str, named: dict[str, Entry]) -> Entry | None:
    """The file's bot for `NAME` or `NAME@REVISION`."""
    for name, revision in [(word, None), *revision_splits(word)]:
        if entry := named.get(name):
            if entry.refusal:
                raise SettingError(f"{entry.name} cannot play: it {entry.refusal}")
            # Whoever names a bot vouches for it, though a glob found it.
            entry = replace(entry, optional=False, is_match=False)
            if revision is None:
                return entry
            if entry.uploaded:
                raise SettingError(f"{quoted(name)} was uploaded to a league, so it has no revisions")
            if entry.path is None:
                raise SettingError(f"{quoted(name)} has only a `command`. Give it a `path` to take at a revision")
            try:
                return replace(
                    entry, name=printable(word), revision=resolve_revision(entry.path, revision), origin=None
                )
            except ValueError as error:
                raise SettingError(f"{quoted(word)} cannot be used: {error}") from None
    return None


def _names_hint(config: Config, word: str) -> str:
    """The rest of a sentence which says that no bot has this name."""
    names = [entry.name for entry in config.entries]
    if not (names or config.bot_errors or os.path.exists(config.path)):
        return ". Bots have names when GAME is a tournament file"
    known = did_you_mean(word, names) or (f", which has {shorten(listed(names), 200)}" if names else "")
    mistakes = f". Its `bots` has mistakes:\n{config.bot_errors}" if config.bot_errors else ""
    return f" in {printable(config.path.name)}{known}{mistakes}"
