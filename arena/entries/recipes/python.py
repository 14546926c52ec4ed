"""Python projects: the package that a main file lies in, so that its relative and absolute imports work."""

import re
import sys
from collections.abc import Iterable
from importlib.machinery import PathFinder
from pathlib import PurePosixPath

from arena.entries.project import Project
from arena.entries.recipes import Recipe

_RELATIVE_IMPORT = re.compile(r"^([ \t]{0,80})from[ \t]{0,80}(\.{1,32})", re.M)
_OWN_DEFINITION = re.compile(r"^(?:from \.[\w.]{0,200} import \(?([\w, ]{1,400})|(?:def|class) (\w{1,60}))", re.M)
_SCRIPT = re.compile(r"""^[\w"'-]{1,60} ?= ?["']([\w.]{1,200}):([A-Za-z_]\w{0,60})["']""", re.M)
_ABSOLUTE_IMPORT = re.compile(r"^[ \t]{0,80}(?:from|import) (\w{1,60})(?:\.| import \(?\s{0,80})(\w{1,60})", re.M)
_MAX_SCANNED = 200


class PythonRecipe(Recipe):
    main_function = re.compile(r"""__name__ ?== ?["']__main__""")

    def declared_mains(self, project: Project) -> Iterable[PurePosixPath | None]:
        return _scripts(project)

    def prepare(self, project: Project, main: PurePosixPath) -> None:
        """Call the function that `pyproject.toml` names, and give a project that imports itself its name back."""
        if (function := _scripts(project).get(main)) and not self.has_main(project, main):
            source = (project.root / main).read_bytes()
            (project.root / main).unlink()
            (project.root / main).write_bytes(source + f'\nif __name__ == "__main__":\n    {function}()\n'.encode())
        if name := _own_name(project):
            (project.root.parent / name).symlink_to(project.root.name)


def package_of(project: Project, main: PurePosixPath) -> str:
    """The package that `main` must run in, as under `python -m`, or nothing if it runs as a plain script."""
    in_package = main.parent / "__init__.py" in project.kinds
    imports = _RELATIVE_IMPORT.findall(project.text(main))
    levels = max((len(dots) for indent, dots in imports if in_package or not indent), default=0)
    if not levels:
        return ""
    folders = list(main.parents)
    while levels < len(folders) and folders[levels] / "__init__.py" in project.kinds:
        levels += 1
    return ".".join(reversed([folder.name or _own_name(project) or project.root.name for folder in folders[:levels]]))


def _scripts(project: Project) -> dict[PurePosixPath, str]:
    """The file and the function of each command that `pyproject.toml` declares."""
    return {
        file: function
        for manifest in project.named("pyproject.toml")[:1]
        for module, function in _SCRIPT.findall(project.text(manifest))[:_MAX_SCANNED]
        for folder in ("src", ".")
        if (file := project.resolve(manifest.parent / folder, f"{module.replace('.', '/')}.py"))
    }


def _own_name(project: Project) -> str:
    """The name in `from NAME.module import ...`, where `module` is at the project's top and NAME is nowhere."""
    sources = project.find(".py")
    on_top = {PurePosixPath(name.parts[0]).stem for name in sources}
    taken = {*on_top, *sys.stdlib_module_names, "arena", "files", "built"}
    if (init := PurePosixPath("__init__.py")) in project.kinds:
        on_top.update(re.findall(r"\w+", " ".join(map(" ".join, _OWN_DEFINITION.findall(project.text(init))))))
    for source in sources[:_MAX_SCANNED] if len(sources) > 1 else ():
        for package, module in _ABSOLUTE_IMPORT.findall(project.text(source)):
            if module in on_top and package not in taken and not PathFinder.find_spec(package):
                return str(package)
    return ""
