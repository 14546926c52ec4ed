"""Python projects: the package that a main file lies in, so that its relative and absolute imports work."""

import re
import sys
from importlib.machinery import PathFinder
from pathlib import PurePosixPath

from arena.entries.project import Project
from arena.entries.recipes import Recipe

_RELATIVE_IMPORT = re.compile(r"^from[ \t]{0,80}(\.{1,32})", re.M)
_ABSOLUTE_IMPORT = re.compile(r"^[ \t]{0,80}(?:from|import) (\w{1,60})(?:\.| import \(?\s{0,80})(\w{1,60})", re.M)
_MAX_SCANNED = 200


class PythonRecipe(Recipe):
    main_function = re.compile(r"""__name__ ?== ?["']__main__""")

    def prepare(self, project: Project, main: PurePosixPath) -> None:
        """Give the project's folder back its own name, beside it, if it imports itself by that."""
        if name := _own_name(project):
            (project.root.parent / name).symlink_to(project.root.name)


def package_of(project: Project, main: PurePosixPath) -> str:
    """The package that `main` must run in, as under `python -m`, or nothing if it runs as a plain script."""
    levels = max(map(len, _RELATIVE_IMPORT.findall(project.text(main))), default=0)
    if not levels:
        return ""
    folders = list(main.parents)
    while levels < len(folders) and folders[levels] / "__init__.py" in project.kinds:
        levels += 1
    return ".".join(reversed([folder.name or _own_name(project) or project.root.name for folder in folders[:levels]]))


def _own_name(project: Project) -> str:
    """The name in `from NAME.module import ...`, where `module` is at the project's top and NAME is nowhere."""
    sources = project.find(".py")
    on_top = {PurePosixPath(name.parts[0]).stem for name in sources}
    taken = {*on_top, *sys.stdlib_module_names, "arena", "files", "built"}
    for source in sources[:_MAX_SCANNED] if len(sources) > 1 else ():
        for package, module in _ABSOLUTE_IMPORT.findall(project.text(source)):
            if module in on_top and package not in taken and not PathFinder.find_spec(package):
                return str(package)
    return ""
