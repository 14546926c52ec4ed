"""Chooses the files of a project that may be the one to run, the likeliest first."""

import re
from pathlib import PurePosixPath

from arena.entries.archives import ARCHIVES
from arena.entries.entry import CannotPlay, Entry
from arena.entries.languages import OTHER_LANGUAGES, Languages, language_of
from arena.entries.leftovers import Kind
from arena.entries.plain_rule import EXECUTABLE_STARTS, plain_main
from arena.entries.project import Project
from arena.text import did_you_mean, quoted

MAX_CANDIDATES = 8
_USUAL_NAMES = ("main", "__main__", "bot", "mybot", "my_bot", "index", "player", "agent", "run", "start", "app")
_SPEAKS_PROTOCOL = re.compile(r"\bready\b|\barena\.bot\b|\bfrom arena\b")


def find_candidates(project: Project, entry: Entry, languages: Languages) -> list[PurePosixPath]:
    """One or more files to try, until one says `ready`. With none, this raises CannotPlay."""
    if entry.main:
        return [_named_main(project, entry.main, languages)]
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
    # A `main` among the leftovers is not what its author meant.
    first = [documented] if documented in own else []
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


def _named_main(project: Project, typed: str, languages: Languages) -> PurePosixPath:
    """The file that `main:` names, with or without the folders that wrap the project."""
    parts = PurePosixPath(typed.replace("\\", "/")).parts
    for first in range(len(parts)):
        ending = [name for name in project.names if name.parts[first - len(parts) :] == parts[first:]]
        if ending:
            main = min(ending, key=lambda name: (len(name.parts), project.kinds[name]))
            if language_of(main, languages) or _is_executable(project, main):
                return main
            raise CannotPlay(f"has {quoted(typed)} as its `main`, which is no source file or executable")
    raise CannotPlay(f"has no file {quoted(typed)}, which `main` names{did_you_mean(typed, map(str, project.own))}")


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
