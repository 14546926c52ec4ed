"""Cargo projects, built by rustc alone: editions, a library beside the binary, and crates inside the project."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from arena.entries.leftovers import Kind
from arena.entries.manifests import MAX_CRATES, read_manifest
from arena.entries.project import Project
from arena.entries.recipes import Build, Command, Recipe
from arena.entries.recipes.c import NEEDS_RECENT_LIBRARY, stack_source

_EDITION = "2021"
"""For a file with no manifest."""
_STATIC = ("-Ctarget-feature=+crt-static", f"-Clink-arg={NEEDS_RECENT_LIBRARY}")
# These link statically with no error, and then fail: a foreign function may be in a shared library, and a static
# program does not make a thread's stack large enough for its thread-local data.
_NEEDS_SHARED_LIBRARY = re.compile(r"\bthread_local\b|\bextern\b(?!\s{1,80}crate\b)")


class RustRecipe(Recipe):
    needs_main = True
    main_function = re.compile(r"\bfn\s{1,80}main\s{0,80}\(")

    def declared_mains(self, project: Project) -> Iterable[PurePosixPath | None]:
        for manifest in project.named("Cargo.toml")[:MAX_CRATES]:
            crate = _Crate(project, manifest)
            default, binaries = crate.package.get("default-run"), crate.data.get("bin")
            listed = [one for one in binaries if isinstance(one, dict)] if isinstance(binaries, list) else []
            listed.sort(key=lambda binary: binary.get("name") != default)
            paths = [f"src/bin/{default}.rs", f"src/bin/{default}/main.rs", *(one.get("path") for one in listed)]
            yield from (project.resolve(manifest.parent, path) for path in (*paths, "src/main.rs"))

    def attempts(self, build: Build) -> Iterator[Sequence[Command]]:
        """As the manifest says, and then as a lone file."""
        binary = ["--crate-name", "bot", "-o", build.out / "bot", f"./{build.main}"]
        binary += [f"-Clink-arg={word}" for word in stack_source(build)]
        static = () if _needs_shared_library(build.project) else _STATIC
        if manifest := build.project.nearest("Cargo.toml", build.main):
            crate, commands = _Crate(build.project, manifest), dict[PurePosixPath, Command]()
            flags = crate.add_dependencies(build, commands, ())
            if crate.library:
                flags += ["--extern", f"{crate.name}={crate.add_library(build, commands, ())}"]
            yield [*commands.values(), build.command(*flags, *binary)._replace(env=crate.env, static_flags=static)]
        yield [build.command("--edition", _EDITION, *binary)._replace(static_flags=static)]


def _needs_shared_library(project: Project) -> bool:
    sources = project.find(".rs", up_to=max(Kind))
    return any(_NEEDS_SHARED_LIBRARY.search(project.text(name)) for name in sources)


class _Crate:
    """One `Cargo.toml`. What it gets wrong is taken as left out, and rustc then says what is missing."""

    def __init__(self, project: Project, manifest: PurePosixPath) -> None:
        self._project, self._manifest = project, manifest
        self.data = read_manifest(project, manifest)
        self.package, library = _table(self.data, "package"), _table(self.data, "lib")
        self.name = re.sub(r"\W", "_", str(library.get("name") or self.package.get("name") or "library"))[:64]
        self.library = project.resolve(manifest.parent, library.get("path", "src/lib.rs"))
        self.env = [
            *((f"CARGO_PKG_{key.upper()}", _word(self.package.get(key))) for key in ("name", "version")),
            ("CARGO_MANIFEST_DIR", str(project.root / manifest.parent)),
        ]

    def add_dependencies(
        self, build: Build, commands: dict[PurePosixPath, Command], above: tuple[PurePosixPath, ...]
    ) -> list[str]:
        """Add the commands for the crates that it needs and the project holds. Return its own flags for rustc."""
        flags = ["--edition", self._edition(), "-L", str(build.work)]
        default_features = _table(self.data, "features").get("default")
        for feature in default_features[:64] if isinstance(default_features, list) else ():
            flags += ["--cfg", f'feature="{_word(feature)}"']
        for name, source in _table(self.data, "dependencies").items():
            manifest = self._manifest_of(name, source)
            if manifest and manifest not in above and len(commands) + len(above) < MAX_CRATES:
                crate = _Crate(self._project, manifest)
                if crate.library:
                    built = crate.add_library(build, commands, (*above, self._manifest))
                    flags += ["--extern", f"{_word(name).replace('-', '_')}={built}"]
        return flags

    def add_library(
        self, build: Build, commands: dict[PurePosixPath, Command], above: tuple[PurePosixPath, ...]
    ) -> str:
        """Add the commands for its library, and return the file that they make."""
        built = f"{build.work}/lib{self.name}.rlib"
        if self._manifest not in commands:
            flags = self.add_dependencies(build, commands, above)
            words = [*flags, "--crate-type", "rlib", "--crate-name", self.name, "-o", built, f"./{self.library}"]
            commands[self._manifest] = build.command(*words)._replace(env=self.env)
        return built

    def _manifest_of(self, name: str, source: object) -> PurePosixPath | None:
        """The manifest of a dependency that lies in the project."""
        folder = self._manifest.parent
        if isinstance(source, dict) and source.get("workspace"):
            folder, workspace = self._workspace
            source = _table(workspace, "dependencies").get(name)
        path = source.get("path") if isinstance(source, dict) else None
        return self._project.resolve(folder, f"{path}/Cargo.toml") if path else None

    @cached_property
    def _workspace(self) -> tuple[PurePosixPath, dict[str, Any]]:
        """The folder and the table of the project's workspace."""
        manifests = self._project.named("Cargo.toml")[:MAX_CRATES]
        tables = ((name.parent, _table(_Crate(self._project, name).data, "workspace")) for name in manifests)
        return next((found for found in tables if found[1]), (PurePosixPath(), {}))

    def _edition(self) -> str:
        edition = self.package.get("edition", "2015" if self.package else _EDITION)
        if isinstance(edition, dict):
            edition = _table(self._workspace[1], "package").get("edition", _EDITION)
        return _word(edition)


def _table(data: dict[str, Any], key: str) -> dict[str, Any]:
    value = data.get(key)
    return value if isinstance(value, dict) else {}


def _word(value: object) -> str:
    return re.sub(r"[^\w.+-]", "_", str(value))[:64]
