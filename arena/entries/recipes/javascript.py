"""JavaScript projects: what `package.json` starts, and modules that do not say that they are."""

import json
import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from arena.entries.manifests import read_manifest
from arena.entries.project import Project
from arena.entries.recipes import Recipe, StartupFile

_MODULE_SYNTAX = re.compile(r"^(?:import(?:\s{1,80}[\w$]|\s{0,80}[{*]|\s{1,80}(?:;|$))|export\s)", re.M)
# A new seed for V8's hash tables, which no program can see, would take a tenth of each start.
_SNAPSHOT = ("--no-rehash-snapshot", "--snapshot-blob", "{out}/startup.blob")


class JavaScriptRecipe(Recipe):
    main_function = re.compile(r"\brequire\.main\b|\bprocess\.stdin\b")
    # With any flag for V8, such as a heap's size, Node throws away the compiled code that it came with.
    startup_file = StartupFile(Path(__file__).with_name("startup.cjs"), (*_SNAPSHOT, "--build-snapshot"), _SNAPSHOT)

    def declared_mains(self, project: Project) -> Iterable[PurePosixPath | None]:
        for manifest in project.named("package.json")[:1]:
            data = read_manifest(project, manifest)
            scripts, commands = data.get("scripts"), data.get("bin")
            start = str(scripts.get("start", "")).split() if isinstance(scripts, dict) else []
            for path in [*start, *(commands.values() if isinstance(commands, dict) else [commands]), data.get("main")]:
                yield from (project.resolve(manifest.parent, f"{path}{end}") for end in ("", ".js", "/index.js"))

    def prepare(self, project: Project, main: PurePosixPath) -> None:
        """Declare a `.js` file that uses `import` a module. Only recent versions of Node find that out themselves."""
        if main.suffix.lower() == ".js" and _MODULE_SYNTAX.search(project.code(main)):
            manifest = project.nearest("package.json", main)
            data = read_manifest(project, manifest) if manifest else {}
            if data.get("type") != "module":
                path = project.root / manifest if manifest else project.root.parent / "package.json"
                path.unlink(missing_ok=True)
                path.write_text(json.dumps(data | {"type": "module"}))
