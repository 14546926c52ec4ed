"""Chooses the files of a project that may be the one to run, the likeliest first."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from arena.entries.archives import ARCHIVES
from arena.entries.entry import CannotPlay, Entry
from arena.entries.files import FileList
from arena.entries.languages import OTHER_LANGUAGES, Languages, language_of
from arena.entries.leftovers import Kind
from arena.entries.plain_rule import EXECUTABLE_STARTS, plain_main
from arena.entries.project import Project
from arena.text import did_you_mean, quoted

MAX_CANDIDATES = 8
_USUAL_NAMES = ("main", "__main__", "bot", "mybot", "my_bot", "index", "player", "agent", "run", "start", "app")
_MAX_SCRIPTS = 2
_SUFFIX_OF_RUNTIME = {"ruby": ".rb", "node": ".js", "python": ".py"}
_SHEBANG = re.compile(r"#![^\n]{0,100}?(ruby|node|python)")
_SPEAKS_PROTOCOL = re.compile(r"\bready\b|\barena\.bot\b|\bfrom arena\b")


def find_candidates(project: Project, entry: Entry, found: FileList, languages: Languages) -> list[PurePosixPath]:
    """One or more files to try, until one says `ready`. With none, this raises CannotPlay."""
    if entry.main:
        return [_named_main(project, entry.main, (*(entry.path or entry.base).parts, *found.wrappers), languages)]
    return [*_sources_to_try(project, entry, found, languages), *_scripts(project)]


def _sources_to_try(project: Project, entry: Entry, found: FileList, languages: Languages) -> list[PurePosixPath]:
    sources = [name for name in project.names if language_of(name, languages)]
    if len(sources) == 1:
        return sources
    if not sources:
        return _executables(project, entry, languages)
    least = min({project.kinds[name] for name in sources} - {Kind.DEPENDENCY}, default=Kind.DEPENDENCY)
    own = [name for name in sources if project.kinds[name] == least]
    recipes = dict.fromkeys(language.recipe for name in sources if (language := language_of(name, languages)))
    declared = [name for recipe in recipes for name in recipe.declared_mains(project) if name in sources]
    guessed = _guess(project, own, languages)
    documented, plain = plain_main(project.names, documented=True), plain_main(project.names)
    named_main = [name for name in guessed if name.stem.lower() in ("main", "__main__")]
    # A `main` among the leftovers is not what its author meant, unless the plain rule has no other choice.
    undisputed = documented == plain and not found.has_leftovers_removed
    may_be_meant = plain is not None and undisputed and project.kinds[plain] is Kind.LIKELY_LEFTOVER
    first = [documented] if documented in own or may_be_meant else []
    ordered = dict.fromkeys(filter(None, [*first, *declared, *named_main, *[plain] * (plain in guessed), *guessed]))
    candidates = sorted(ordered, key=lambda name: not project.text(name).strip())[:MAX_CANDIDATES]
    return [*candidates, *([plain] if plain and plain not in candidates else [])]


def _guess(project: Project, sources: list[PurePosixPath], languages: Languages) -> list[PurePosixPath]:
    """Those with a main function, a usual name or the words of the protocol; or else all of them."""
    ranks = {}
    for name in sources:
        language = language_of(name, languages)
        assert language
        has_main, stem = language.recipe.has_main(project, name), name.stem.lower()
        if has_main or not language.recipe.needs_main:
            usual = _USUAL_NAMES.index(stem) if stem in _USUAL_NAMES else len(_USUAL_NAMES)
            speaks = bool(_SPEAKS_PROTOCOL.search(project.text(name)))
            if has_main or speaks or stem in _USUAL_NAMES:
                # A jar beside source code is a library or an old build.
                ranks[name] = (name.suffix.lower() == ".jar", usual, not speaks, not has_main, len(name.parts))
    return sorted(ranks, key=ranks.__getitem__) or sorted(sources, key=lambda name: len(name.parts))


def _scripts(project: Project) -> Iterator[PurePosixPath]:
    """Copies, with an ending, of the scripts with none that start a gem or an npm package."""
    scripts = [name for name in project.own if not name.suffix and name.parent.name in ("exe", "bin")]
    for name in [name for name in scripts if name.name not in ("console", "setup")][:_MAX_SCRIPTS]:
        runtime = _SHEBANG.match(project.text(name))
        copy = name.with_name(name.name + _SUFFIX_OF_RUNTIME[runtime[1]]) if runtime else None
        if copy and project.find(copy.suffix) and not os.path.lexists(project.root / copy):
            with suppress(OSError):
                shutil.copy(project.root / name, project.root / copy)
                yield copy


def _named_main(project: Project, typed: str, above: Sequence[str], languages: Languages) -> PurePosixPath:
    """The file that `main:` names by the end of its path. `above` has the folders around the project."""
    parts = PurePosixPath(typed.replace("\\", "/")).parts
    ending = [name for name in project.names if (*above, *name.parts)[-len(parts) :] == parts]
    if not ending:
        raise CannotPlay(f"has no file {quoted(typed)}, which `main` names{did_you_mean(typed, map(str, project.own))}")
    ranks = {name: (len(name.parts), project.kinds[name]) for name in ending}
    main, *others = sorted(ending, key=ranks.__getitem__)
    if others and ranks[others[0]] == ranks[main]:
        raise CannotPlay(f"has both {quoted(str(main))} and {quoted(str(others[0]))}. Give `main` one of them in full")
    if not (language_of(main, languages) or _is_executable(project, main)):
        raise CannotPlay(f"has {quoted(typed)} as its `main`, which is no source file or executable")
    return main


def _executables(project: Project, entry: Entry, languages: Languages) -> list[PurePosixPath]:
    """The candidates of a project with no source file."""
    found = [name for name in project.names if name.suffix not in (".class", ".so") and _is_executable(project, name)]
    if found and not entry.uploaded:
        return sorted(found, key=lambda name: (project.kinds[name], len(name.parts)))[:MAX_CANDIDATES]
    known = ", ".join(languages)
    suffixes = {name.suffix.lower() for name in project.names}
    for suffix in sorted(suffixes & OTHER_LANGUAGES.keys()):
        raise CannotPlay(
            f"is in {OTHER_LANGUAGES[suffix]} ({suffix}), which this tournament does not run. Use one of {known}, "
            "or ask the organiser to add it under `languages`"
        )
    if not project.names:
        raise CannotPlay("has no files")
    raise CannotPlay(f"has no source file ({known}), and no archive that Arena can open ({', '.join(ARCHIVES)})")


def _is_executable(project: Project, name: PurePosixPath) -> bool:
    with (project.root / name).open("rb") as file:
        return file.read(4).startswith(EXECUTABLE_STARTS)
