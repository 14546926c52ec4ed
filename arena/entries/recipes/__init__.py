"""Recipes: what a language needs, beyond its row, to find the main file of a project and to build it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import ClassVar, NamedTuple

from arena.entries.project import Project

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Command(NamedTuple):
    """One command of a build. It runs in the snapshot, or in `folder` inside it."""

    words: Sequence[str]
    env: Sequence[tuple[str, str]] = ()
    folder: PurePosixPath = PurePosixPath()
    static_flags: Sequence[str] = ()
    """First flags that link the program statically, so that it starts sooner. They are dropped if that fails."""


class Build(NamedTuple):
    """What to build: `main` and the project around it, by a row's `build` words.

    The result goes in `out`. A recipe may keep files of its own in `work`.
    """

    project: Project
    main: PurePosixPath
    words: Sequence[str]
    out: Path
    work: Path

    def command(self, *sources: object) -> Command:
        return Command(fill(self.words, sources, main=f"./{self.main}", out=self.out))


class StartupFile(NamedTuple):
    """How a runtime makes a file in `{out}` from which it starts sooner: flags to `make` it, and flags to `use` it.

    It is made by running `script`, which writes "started" when it is run with the file.
    """

    script: Path
    make: tuple[str, ...]
    use: tuple[str, ...]


class Recipe:
    """The recipe of a language that needs only its row."""

    needs_main: ClassVar[bool] = False
    """Whether only a file for which `has_main` is true can run."""
    main_function: ClassVar[re.Pattern[str]] = re.compile(r"\b[Mm]ain\b|__FILE__")
    startup_file: ClassVar[StartupFile | None] = None

    def has_main(self, project: Project, name: PurePosixPath) -> bool:
        return bool(self.main_function.search(project.code(name) if self.needs_main else project.text(name)))

    def declared_mains(self, project: Project) -> Iterable[PurePosixPath | None]:
        """The files that the project's manifest names as the ones to run."""
        return ()

    def prepare(self, project: Project, main: PurePosixPath) -> None:
        """Add to a new snapshot what it needs in order to run."""

    def attempts(self, build: Build) -> Iterator[Sequence[Command]]:
        """Ways to build, to be tried in order. The main file may include the others, or lie beside old copies."""
        sources = dict.fromkeys([build.main, *build.project.find(build.main.suffix.lower())])
        yield [build.command(*relative(sorted(sources)))]
        yield [build.command(*relative([build.main]))]

    def placeholders(self, project: Project, main: PurePosixPath, out: Path) -> dict[str, str]:
        """The values of its own for the words of `run`."""
        return {}


def relative(names: Iterable[PurePosixPath]) -> list[str]:
    """Files as words that no tool can take for flags."""
    return [f"./{name}" for name in names]


def fill(words: Iterable[str], sources: Iterable[object] = (), /, **values: object) -> list[str]:
    """Words with their placeholders filled in. Other braces stay, and `{sources}` may become many words."""
    filled: list[str] = []
    for word in words:
        if word == "{sources}":
            filled += map(str, sources)
        else:
            filled.append(_PLACEHOLDER.sub(lambda match: str(values.get(match[1], match[0])), word))
    return filled
