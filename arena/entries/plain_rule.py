"""The plain rule for a bot's main file, which format 1 of the store fixed.

A project that this rule accepts is copied whole, and its choice is always a candidate, so that the bot keeps its
version. A match of a glob that this rule does not accept is an *optional* entry, which never stops a run.
Nothing here may change.
"""

from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from arena.entries.archives import Unpacker
from arena.entries.entry import CannotPlay
from arena.entries.files import SNAPSHOT_LIMITS, check_limits, disk_file, list_folder

_SUFFIXES = (".py", ".js", ".c", ".cpp", ".rs", ".java", ".sh")
EXECUTABLE_STARTS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


def plain_main(names: Iterable[PurePosixPath], documented: bool = False) -> PurePosixPath | None:
    """The only source file, or the one named main. Unless `documented`, the only one at the top comes second."""
    sources = [name for name in names if name.suffix.lower() in _SUFFIXES]
    named_main = [name for name in sources if name.stem.lower() == "main"]
    on_top = [] if documented else [name for name in sources if len(name.parts) == 1]
    for choice in ([name for name in named_main if len(name.parts) == 1], on_top, named_main, sources):
        if len(choice) == 1:
            return choice[0]
    return None


def is_plain_bot(path: Path) -> bool:
    """Whether the rule takes `path` for a bot. One that is too large or damaged is."""
    try:
        with Unpacker() as unpacker:
            if path.is_dir():
                found = list_folder(path, max_files=SNAPSHOT_LIMITS.files)
            elif not path.is_file():
                return False
            elif path.suffix.lower() == ".zip":
                found = unpacker.open(disk_file(path, path.name))
            else:
                with path.open("rb") as file:
                    return path.suffix.lower() in _SUFFIXES or file.read(4).startswith(EXECUTABLE_STARTS)
            check_limits(found.files)
            return plain_main(file.name for file in found.unwrapped().files) is not None
    except (CannotPlay, PermissionError):
        return True
