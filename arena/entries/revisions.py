"""A bot's file or folder as it was at a git revision."""

import io
import os
import posixpath
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from arena.entries.entry import CannotPlay, Revision
from arena.entries.files import SEARCH_LIMITS, is_ignored
from arena.entries.git import EXECUTABLE, FOLDER, LINK, SUBMODULE, GitFailure, TreeItem, git, list_tree, reading_blobs
from arena.folders import remove_tree
from arena.text import printable, quoted

_MAX_LINKS = 8
_MAX_NESTED_SUBMODULES = 8
_MAX_SMALL = 4096
"""The most bytes of a link or of a pointer of Git LFS."""
_LFS_POINTER = re.compile(rb"version https://git-lfs\.github\.com/spec/v1\n(?:.*\n)*?oid sha256:([0-9a-f]{64})\n")


def resolve_revision(path: Path, typed: str) -> Revision:
    """`path` at a revision of the repository that holds it. It need not exist now. A ValueError says what is wrong."""
    if not typed or typed.startswith("-") or not typed.isprintable():
        raise ValueError(f"{quoted(typed)} is no revision. Write one such as HEAD~1 or v3 after the @")
    path = Path(os.path.realpath(path)) if os.path.isdir(path) else path
    folder = next(folder for folder in (path, *path.parents) if os.path.isdir(folder))
    top = Path(git(folder, "rev-parse", "--show-toplevel"))
    commit = _commit(top, typed)
    # Git spells the folder as the file system does, which may differ in case from what was typed.
    name = posixpath.normpath(git(folder, "rev-parse", "--show-prefix") + str(path.relative_to(folder)))
    for _ in range(_MAX_LINKS):
        item = _item(top, commit, name, typed)
        if item.mode != LINK:
            return Revision(top, name, item.mode, item.id, item.size)
        with reading_blobs(top) as blobs:
            blobs.copy(item._replace(size=min(item.size, _MAX_SMALL)), target := io.BytesIO())
        name = posixpath.normpath(posixpath.join(posixpath.dirname(name), os.fsdecode(target.getvalue())))
        if name.partition("/")[0] in ("", ".."):
            break
    raise ValueError(f"at {printable(typed)} it is a link that leads to no file of the repository")


@contextmanager
def files_at(path: Path, revision: Revision | None) -> Iterator[Path]:
    """`path`, or with a revision a temporary copy of that name."""
    if revision is None:
        yield path
        return
    temporary = Path(tempfile.mkdtemp(prefix="arena-revision-")).resolve()
    try:
        # A bot's `main` may begin with the names of the folders that it lies in.
        copy = temporary.joinpath(*path.parts[1:])
        item = TreeItem(revision.mode, revision.id, revision.size, revision.name)
        try:
            _Checkout().write(revision.top, item, copy)
        except GitFailure as failure:
            raise CannotPlay("cannot be read from git", str(failure)) from None
        yield copy
    finally:
        remove_tree(temporary)


def _commit(top: Path, typed: str) -> str:
    with suppress(GitFailure):
        if re.fullmatch("[0-9a-f]+", found := git(top, "rev-parse", "--verify", "--quiet", typed)):
            # Git gives a full hash back without looking for it.
            git(top, "cat-file", "-e", f"{found}^{{tree}}")
            return found
    shallow = git(top, "rev-parse", "--is-shallow-repository") == "true"
    advice = ". The clone is shallow: run `git fetch --unshallow --tags`, or in CI set fetch-depth: 0" * shallow
    raise ValueError(f"the repository {printable(str(top))} has no revision {quoted(typed)}{advice}")


def _item(top: Path, commit: str, name: str, typed: str) -> TreeItem:
    if name == ".":
        return TreeItem(FOLDER, git(top, "rev-parse", "--verify", f"{commit}^{{tree}}"), 0, name)
    for item in list_tree(top, commit, "--", name):
        return item
    advice = "Commit it, or give the name that it had then"
    raise ValueError(f"there is no {printable(name)} at the revision {quoted(typed)}. {advice}")


class _Checkout:
    """Writes one bot's files as they were committed, within the limits on all that is searched for a bot."""

    def __init__(self) -> None:
        self._bytes = self._files = 0

    def write(self, top: Path, item: TreeItem, target: Path) -> None:
        links: list[tuple[Path, bytes]] = []
        try:
            self._write(top, item, target, links, 0)
            # Links come last, so that no file is written through one.
            for link, _ in links:
                link.parent.mkdir(parents=True, exist_ok=True)
            for link, leads_to in links:
                with suppress(ValueError, FileNotFoundError):
                    os.symlink(leads_to, link)
        except (FileExistsError, NotADirectoryError):
            raise GitFailure("two of its files have the same name") from None

    def _write(self, top: Path, root: TreeItem, target: Path, links: list[tuple[Path, bytes]], depth: int) -> None:
        if root.mode == SUBMODULE:
            top = _submodule(top, root, depth)
            root = root._replace(name=".")
        if root.mode in (FOLDER, SUBMODULE):
            target.mkdir(parents=True, exist_ok=True)
            places = [
                (item._replace(name=posixpath.normpath(f"{root.name}/{item.name}")), target / item.name)
                for item in list_tree(top, root.id, "-r")
                if _is_wanted(item)
            ]
        else:
            places = [(root, target)]
        self._count(sum(item.size for item, _ in places), len(places))
        with reading_blobs(top) as blobs:
            for item, place in places:
                if item.mode == SUBMODULE:
                    self._write(top, item, place, links, depth + 1)
                elif item.mode == LINK:
                    blobs.copy(item._replace(size=min(item.size, _MAX_SMALL)), leads_to := io.BytesIO())
                    links.append((place, leads_to.getvalue()))
                else:
                    place.parent.mkdir(parents=True, exist_ok=True)
                    with place.open("xb") as file:
                        blobs.copy(item, file)
                    if item.size <= _MAX_SMALL and (pointer := _LFS_POINTER.match(place.read_bytes())):
                        large = _large_file(top, item, pointer[1].decode())
                        self._count(large.stat().st_size, 0)
                        shutil.copyfile(large, place)
                    place.chmod(0o755 if item.mode == EXECUTABLE else 0o644)

    def _count(self, size: int, files: int) -> None:
        self._bytes += size
        self._files += files
        SEARCH_LIMITS.check(self._bytes, self._files)


def _is_wanted(item: TreeItem) -> bool:
    """Hidden files are no part of a bot. That also keeps out a name with `..` in it."""
    name = PurePosixPath(item.name)
    return not (name.is_absolute() or any(map(is_ignored, name.parts)))


def _submodule(top: Path, item: TreeItem, depth: int) -> Path:
    """The folder of a submodule that has the commit which `item` names."""
    if depth > _MAX_NESTED_SUBMODULES:
        raise GitFailure(f"its submodules are nested more than {_MAX_NESTED_SUBMODULES} deep")
    with suppress(GitFailure):
        if os.path.exists(top / item.name / ".git"):
            git(top / item.name, "cat-file", "-e", item.id)
            return top / item.name
    advice = "Run `git submodule update --init --recursive`, and `git fetch` in it"
    raise GitFailure(f"the submodule {printable(item.name)} does not have the commit {item.id[:12]}. {advice}")


def _large_file(top: Path, item: TreeItem, id: str) -> Path:
    """Where Git LFS keeps the file that a pointer stands for."""
    path = top / git(top, "rev-parse", "--git-common-dir") / "lfs" / "objects" / id[:2] / id[2:4] / id
    if not path.is_file() or path.is_symlink():
        raise GitFailure(f"{printable(item.name)} is kept by Git LFS, and is not here. Run `git lfs fetch --all`")
    return path
