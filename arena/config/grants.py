"""Reads what a tournament file grants one bot, and refuses a grant that would expose what is not that bot's."""

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from arena.config.document import Node
from arena.config.keys import BotKeys
from arena.config.limits import read_limits
from arena.config.model import Source, earlier_stages
from arena.config.paths import locate, missing_message
from arena.config.problems import Problems
from arena.config.roster_source import RosterSource
from arena.config.sections import ParsedSection
from arena.entries.entry import Entry
from arena.entries.grants import Grants, ReadGrant
from arena.entries.languages import Languages
from arena.folders import cache_folder, settings_folder
from arena.text import printable, quoted

GRANT_KEYS = ("env", "read", "limits", "sandbox")
MAX_VARIABLES = 100
MAX_PATHS = 100
_VARIABLE = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,199}")


def read_grants(bot: ParsedSection[BotKeys], base: Path, sandbox: str, problems: Problems) -> Grants:
    """The grants of one item of `bots`, under the file's `sandbox` setting."""
    limits = read_limits(bot.node("limits"), "a bot's limits", problems)
    if bot.values.sandbox and sandbox == "required":
        problems.error(bot.line("sandbox"), "`sandbox: required` allows no bot `sandbox: off`. Remove one of the two")
    return Grants(
        read_environment(bot.node("env"), problems),
        read_paths(bot.values.read, base, bot.line("read"), problems),
        limits,
        sandbox_off=bool(bot.values.sandbox),
    )


def read_environment(node: Node | None, problems: Problems) -> tuple[tuple[str, str], ...]:
    """`NAME: value` lines, or a list of names. No message repeats a value, which may be a secret."""
    if node is None:
        return ()
    names = [] if isinstance(node.value, tuple) else node.value if isinstance(node.value, list) else [node]
    pairs = node.value if isinstance(node.value, tuple) else [(name, None) for name in names]
    if len(pairs) > MAX_VARIABLES:
        problems.error(node.line, f"env has more than {MAX_VARIABLES} variables, the limit")
        return ()
    variables: dict[str, str] = {}
    for key, given in pairs:
        name = key.value
        if not (isinstance(name, str) and _VARIABLE.fullmatch(name)):
            problems.error(key.line, "env must be `NAME: value` lines, each name made of letters, digits and _")
        elif name in ("HOME", "TMPDIR") or name in variables:
            problems.error(
                key.line, f"env cannot set {name}{' twice' if name in variables else ', which is the scratch folder'}"
            )
        elif given is None or (given.bare and given.is_empty()):
            if name not in os.environ:
                problems.error(key.line, f"env takes {name} from your environment, where it is not set")
            variables[name] = os.environ.get(name, "")
        elif isinstance(given.value, str) and "\0" not in given.value:
            variables[name] = given.value
        else:
            problems.error(key.line, f"{name} in env must be one value")
    return tuple(variables.items())


def read_paths(paths: Sequence[str], base: Path, line: int, problems: Problems) -> tuple[ReadGrant, ...]:
    if len(paths) > MAX_PATHS:
        problems.error(line, f"read has more than {MAX_PATHS} paths, the limit. Name a folder")
        return ()
    grants = []
    for typed in paths:
        try:
            path = locate(typed, base)
        except ValueError as error:
            problems.error(line, f"{quoted(typed)} in read cannot be used: {error}")
            continue
        if os.path.exists(path):
            grants.append(ReadGrant(typed, Path(os.path.realpath(path))))
        else:
            problems.error(line, missing_message(typed, path))
    return tuple(grants)


def exposing_reads(
    path: Path,
    outputs: Sequence[Path],
    entries: Sequence[Entry],
    languages: Languages,
    roster: RosterSource | None,
    sources: Sequence[Source],
) -> Iterator[tuple[str, str]]:
    """Each `read` that would show a bot what is not its own: the bot's name, or "" for a language, and the error."""
    readers = [(entry.name, grant.path) for entry in entries for grant in entry.grants.read]
    readers += [("", Path(read)) for language in languages.values() for read in language.read]
    places = [*_private_places(path, outputs, entries), *_contest_places(roster, sources)] if readers else []
    real = [(owner, what, Path(os.path.realpath(place))) for owner, what, place in places]
    for bot, read in readers:
        if what := _exposure(read, bot, real):
            who = f"the `read` of {quoted(bot)}" if bot else "a language's `read`"
            advice = "Move the files to a folder of their own"
            yield bot, f"{who} has {printable(str(read))}, which exposes {what}. {advice}"


def _private_places(file: Path, outputs: Sequence[Path], entries: Sequence[Entry]) -> Iterator[tuple[str, str, Path]]:
    """What no bot may be granted: for each place its owner's name, if it is a bot's, and what to call it."""
    yield "", "the tournament file", file
    yield from (("", "the results", output) for output in outputs)
    for entry in entries:
        words = [] if entry.path else [entry.base / word for word in entry.command]
        for path in [entry.path] if entry.path else [word for word in words if _is_bots_file(word, entry)]:
            yield entry.name, f"the bot {quoted(entry.name)}", path
    yield "", "the bots that `arena submit` copies", file.parent / "entries" / "*"
    yield "", "the other bots' snapshots", Path(tempfile.gettempdir(), "*")
    yield "", "the other bots' builds", cache_folder()
    yield "", "the leagues' tokens and keys", settings_folder()
    yield "", "the other processes", Path("/proc")


def _contest_places(roster: RosterSource | None, sources: Sequence[Source]) -> Iterator[tuple[str, str, Path]]:
    """The same for the roster, and for every earlier stage."""
    if roster:
        yield "", "the roster", roster.path
    for stage in earlier_stages(sources):
        yield "", "the results", stage.output
        yield "", "the file of an earlier stage", stage.path
        yield from _contest_places(stage.roster, ())


def _exposure(path: Path, bot: str, places: Sequence[tuple[str, str, Path]]) -> str | None:
    """What private place `path` covers or lies in, if any but that of `bot` itself."""
    for owner, what, place in places:
        if (not owner or owner != bot) and (place.is_relative_to(path) or path.is_relative_to(place)):
            return what
    return None


def _is_bots_file(path: Path, entry: Entry) -> bool:
    """Whether a word of a command names a file that goes into the bot's snapshot."""
    is_granted = any(Path(os.path.realpath(path)).is_relative_to(grant.path) for grant in entry.grants.read)
    return os.path.isfile(path) and path.parent.name != "bin" and not is_granted
