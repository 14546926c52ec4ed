"""Go files and modules, built with no network."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from arena.entries.project import Project
from arena.entries.recipes import Build, Command, Recipe

_ENVIRONMENT = (("GOPROXY", "off"), ("GOTOOLCHAIN", "local"), ("CGO_ENABLED", "0"), ("GOFLAGS", "-buildvcs=false"))
_VERSION_LINES = re.compile(r"^(?:toolchain .*|go [0-9].*)$", re.M)


class GoRecipe(Recipe):
    needs_main = True
    main_function = re.compile(r"^func\s{1,80}main\s{0,80}\(", re.M)

    def attempts(self, build: Build) -> Iterator[Sequence[Command]]:
        """The main file's package; then its files without any other program among them; then under an older Go."""
        project, main = build.project, build.main
        module = project.nearest("go.mod", main)
        beside = [name for name in project.find(".go") if name.parent == main.parent and name != main]
        others = [name for name in beside if not self.has_main(project, name)]
        # Go refuses a file on its command line whose name has a space or an accent, or ends like a test's.
        alone = build.work / "main"
        alone.mkdir(exist_ok=True)
        for number, name in enumerate([main, *others]):
            plain = name.name if re.fullmatch(r"[A-Za-z][A-Za-z0-9]*\.go", name.name) else f"file{number}.go"
            (alone / plain).write_bytes((project.root / name).read_bytes())

        def command(*words: object) -> list[Command]:
            env = [*_ENVIRONMENT, ("GOCACHE", f"{build.work}/cache")]
            return [build.command(*words)._replace(env=env, folder=main.parent)]

        files = [f"./{name.name}" for name in (main, *others)]
        if module is None:
            yield command(*files)
            yield command(*sorted(alone.iterdir()))
            return
        sources = ["."] if len(others) == len(beside) else files
        yield command(*sources)
        # A go.mod names the Go of its author's machine, which may be newer than the code needs.
        (build.work / "go.mod").write_text(_older_module(project, module), encoding="utf-8")
        yield command(f"-modfile={build.work}/go.mod", *sources)


def _older_module(project: Project, module: PurePosixPath) -> str:
    return _VERSION_LINES.sub("", project.text(module)) + "\ngo 1.18\n"
