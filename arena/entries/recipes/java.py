"""Java projects and jars. Java ties files to classes and folders to packages, and an entry need not."""

import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from arena.entries.entry import CannotPlay
from arena.entries.leftovers import Kind
from arena.entries.project import Project
from arena.entries.recipes import Build, Command, Recipe

_PUBLIC_TYPE_OR_BRACE = re.compile(r"[{}]|\bpublic\s+(?:\w+\s+){0,3}?(?:class|enum|record|interface)\s+([\w$]{1,60})")
_PACKAGE = re.compile(r"\s*package\s+([\w$]{1,60}(?:\s*\.\s*[\w$]{1,60}){0,16})\s*;")
_DECLARED = re.compile(r"""(?:mainClass(?:Name|\.set)?|Main-Class)[\s>=:("']{1,20}([\w$.]{1,200})""")
_MAIN_METHOD = (b"\x00\x04main", b"([Ljava/lang/String;)V")
_MAX_CLASS_BYTES = 2**20
_MAX_CLASSES = 10_000
_NO_MAIN = "has no `public static void main` method"


class JavaRecipe(Recipe):
    needs_main = True
    main_function = re.compile(r"\bvoid\s{1,80}main\s{0,80}\(")

    def declared_mains(self, project: Project) -> Iterable[PurePosixPath | None]:
        manifests = [name for file in ("pom.xml", "build.gradle", "build.gradle.kts") for name in project.named(file)]
        classes = [found for manifest in manifests for found in _DECLARED.findall(project.text(manifest))]
        sources = {_class_name(project, name): name for name in project.find(".java")} if classes else {}
        return map(sources.get, classes)

    def attempts(self, build: Build) -> Iterator[Sequence[Command]]:
        """Each file is copied to where javac expects its class. Then all are compiled, or only those in use."""
        project, main, tree = build.project, build.main, build.work / "java"
        sources = [name for name in project.find(".java", up_to=Kind.LIKELY_LEFTOVER) if name.stem != "module-info"]
        # Of two copies of a class, the one in the main file's source tree and under its proper name is meant.
        root = _source_root(project, main)
        sources.sort(
            key=lambda name: (
                name != root / f"{_class_name(project, name).replace('.', '/')}.java",
                name.parent != main.parent,
                project.kinds[name],
                name.stem != _public_class(project, name),
            )
        )
        placed: dict[Path, PurePosixPath] = {}
        for name in (main, *sources):
            placed.setdefault(tree / f"{_class_name(project, name).replace('.', '/')}.java", name)
        for path, name in placed.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes((project.root / name).read_bytes())
        paths = ["-sourcepath", tree, "-cp", ":".join([str(tree), *_libraries(project)])]
        yield [build.command(*paths, *(path for path, n in placed.items() if n == main or not project.kinds[n]))]
        yield [build.command(*paths, next(iter(placed)))]

    def placeholders(self, project: Project, main: PurePosixPath, out: Path) -> dict[str, str]:
        """Resources are found beside the sources too, and in Maven's and Gradle's folder for them."""
        name = _class_name(project, main)
        resources = {folder for file in project.own for folder in file.parents if folder.name == "resources"}
        folders = [str(project.root / folder) for folder in (*sorted(resources), _source_root(project, main))]
        return {"main": _main_class(out, name), "classpath": ":".join([str(out), *_libraries(project), *folders])}


class JarRecipe(Recipe):
    needs_main = True

    def has_main(self, project: Project, name: PurePosixPath) -> bool:
        try:
            return bool(_jar_main(project.root / name))
        except CannotPlay:
            return False

    def placeholders(self, project: Project, main: PurePosixPath, out: Path) -> dict[str, str]:
        jar = str(project.root / main)
        return {"main": _jar_main(project.root / main), "classpath": ":".join([jar, *_libraries(project)])}


def _source_root(project: Project, main: PurePosixPath) -> PurePosixPath:
    """The folder in which the main file's package begins."""
    return main.parents[min(_class_name(project, main).count("."), len(main.parents) - 1)]


def _libraries(project: Project) -> list[str]:
    return [str(project.root / name) for name in project.find(".jar", up_to=Kind.DEPENDENCY)]


def _class_name(project: Project, source: PurePosixPath) -> str:
    """The full name of the class that a file is for."""
    package = _PACKAGE.match(project.code(source))
    return (f"{''.join(package[1].split())}." if package else "") + _public_class(project, source)


def _public_class(project: Project, source: PurePosixPath) -> str:
    depth = 0
    for match in _PUBLIC_TYPE_OR_BRACE.finditer(project.code(source)):
        if match[1] and depth == 0:
            return match[1]
        depth += {"{": 1, "}": -1}.get(match[0], 0)
    return source.stem.replace(".", "_")


def _main_class(classes: Path, source_class: str) -> str:
    """The compiled class that has a `main` method: best the main file's own, or else another from that file."""
    file_name, found = f"{source_class.rpartition('.')[2]}.java".encode(), []
    for path in classes.rglob("*.class"):
        code, name = path.read_bytes(), ".".join(path.relative_to(classes).with_suffix("").parts)
        if _MAIN_METHOD[0] in code:
            found.append((name != source_class, file_name not in code, name))
    if not found:
        raise CannotPlay(_NO_MAIN)
    return min(found)[-1]


def _jar_main(path: Path) -> str:
    """The class that a jar's manifest names, or else its class with a `main` method."""
    try:
        with zipfile.ZipFile(path) as jar:
            members = [member for member in jar.infolist() if member.compress_type in (0, zipfile.ZIP_DEFLATED)]

            def read(member: zipfile.ZipInfo) -> bytes:
                with jar.open(member) as file:
                    return file.read(_MAX_CLASS_BYTES)

            for member in members:
                if member.filename.upper() == "META-INF/MANIFEST.MF":
                    text = re.sub(r"\r?\n ", "", read(member).decode(errors="replace"))
                    if declared := _DECLARED.search(text):
                        return declared[1]
            classes = [member for member in members if re.fullmatch(r"[\w$/]+\.class", member.filename)]
            classes.sort(key=lambda member: PurePosixPath(member.filename).stem != "Main")
            for member in classes[:_MAX_CLASSES]:
                if all(map(read(member).__contains__, _MAIN_METHOD)):
                    return member.filename.removesuffix(".class").replace("/", ".")
    except Exception as error:  # Each of a zip's codecs has errors of its own.
        raise CannotPlay("is a damaged jar", str(error)) from error
    raise CannotPlay(_NO_MAIN)
