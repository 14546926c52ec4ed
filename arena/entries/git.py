"""Reads the objects of a git repository. Nothing in it is changed or fetched, and no hook or filter of its is run."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from arena.text import printable, shorten

FOLDER, LINK, SUBMODULE, EXECUTABLE = "040000", "120000", "160000", "100755"
_TIMEOUT_SECONDS = 120
_SETTINGS = {
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}
# A hook has these set for its own repository, which need not be the bot's.
_OTHER_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY")


class GitFailure(ValueError):
    """Git has failed, or cannot be run. The message is a clause for the user."""


class TreeItem(NamedTuple):
    """A line of `git ls-tree`. Only a file or a link has a size."""

    mode: str
    id: str
    size: int
    name: str


def git(folder: Path, *words: str) -> str:
    """What git prints in `folder`, without the last line end."""
    with _started(folder, *words) as process:
        try:
            output, errors = process.communicate(timeout=_TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired:
            raise GitFailure(f"git has not answered after {_TIMEOUT_SECONDS} s") from None
    if process.returncode:
        said = os.fsdecode(errors).strip().partition("\n")[0].removeprefix("fatal: ")
        raise GitFailure(f"git says: {printable(shorten(said, 200))}")
    return os.fsdecode(output).removesuffix("\n")


def list_tree(top: Path, tree: str, *words: str) -> list[TreeItem]:
    """The items of a commit or a tree. `words` are more arguments for `git ls-tree`."""
    items = []
    for line in filter(None, git(top, "ls-tree", "-z", "--long", "--full-tree", tree, *words).split("\0")):
        facts, _, name = line.partition("\t")
        mode, _, id, size = facts.split()
        if size == "BAD":
            raise GitFailure("this clone lacks some of its files. Make one without --filter")
        items.append(TreeItem(mode, id, int(size) if size.isdigit() else 0, name))
    return items


class BlobReader:
    """Reads many files through one `git cat-file`."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin
        assert process.stdout
        self._requests, self._answers = process.stdin, process.stdout

    def copy(self, item: TreeItem, target: IO[bytes]) -> None:
        os.write(self._requests.fileno(), f"{item.id}\n".encode())
        left = item.size
        if self._answers.readline().split() == [item.id.encode(), b"blob", b"%d" % left]:
            while block := self._answers.read(min(left, 2**20)):
                left -= target.write(block)
            if self._answers.read(1) == b"\n":
                return
        raise GitFailure(f"git cannot read {printable(item.name)}. Run `git fsck`")


@contextmanager
def reading_blobs(top: Path) -> Iterator[BlobReader]:
    with _started(top, "cat-file", "--batch") as process:
        yield BlobReader(process)


@contextmanager
def _started(folder: Path, *words: str) -> Iterator["subprocess.Popen[bytes]"]:
    environment = {name: value for name, value in os.environ.items() if name not in _OTHER_REPOSITORY} | _SETTINGS
    command, pipe = ["git", "-C", str(folder), "-c", "core.fsmonitor=false", *words], subprocess.PIPE
    try:
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment)
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        raise GitFailure("a revision needs git, which is not installed") from None
    with process:
        try:
            yield process
        finally:
            process.kill()
