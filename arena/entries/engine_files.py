"""Finds the files that an engine reads besides its own: networks beside its binary, and those that its params name."""

import os
from pathlib import Path, PurePosixPath

from arena.entries.entry import Entry, WrongSettings
from arena.entries.files import SNAPSHOT_LIMITS, BotFile, FileList, check_limits, disk_file
from arena.referee.player import Params
from arena.text import quoted

_NETWORKS = (".nnue", ".nn", ".net")
_SYSTEM_DATA = ("/usr/share", "/usr/local/share")


def with_engine_files(entry: Entry, found: FileList) -> tuple[FileList, Params]:
    """`found` with those files, and the params with the name that each file has among them."""
    files = {file.name: file for file in found.files}
    program = entry.path or entry.base / entry.command[0]
    folders = [entry.base]
    if os.path.isfile(program):
        folders = [program.parent, program.resolve().parent, entry.base]
        beside = next((name.parent for name in files if name.name == program.name), PurePosixPath())
        for network in _networks_of(program):
            # An engine looks beside itself or in its working folder.
            for name in (beside / network.name, PurePosixPath(network.name)):
                files.setdefault(name, disk_file(network, name))
    params = tuple((name, _take_named(entry, name, value, folders, files)) for name, value in entry.params)
    check_limits(files.values())
    if len(files) > len(found.files):
        found = found._replace(files=sorted(files.values(), key=lambda file: file.hashed_name))
    return found, params


def _networks_of(program: Path) -> list[Path]:
    """The networks beside a program whose names are in it. Its folder may hold many others."""
    try:
        near = {path.name: path for folder in (program.resolve().parent, program.parent) for path in folder.iterdir()}
        networks = [path for path in near.values() if path.suffix.lower() in _NETWORKS and os.path.isfile(path)]
        if not networks or program.stat().st_size > SNAPSHOT_LIMITS.bytes:
            return []
        code = program.read_bytes()
    except OSError:
        return []
    return [path for path in networks if os.fsencode(path.name) in code]


def _may_be_built_in(network: str, files: dict[PurePosixPath, BotFile]) -> bool:
    """Whether an engine may hold a network of this name itself, as Stockfish does its default."""
    for file in files.values():
        with file.open() as source:
            if os.fsencode(network) in source.read(SNAPSHOT_LIMITS.bytes):
                return True
    return not files and "/" not in network


def _take_named(entry: Entry, name: str, value: str, folders: list[Path], files: dict[PurePosixPath, BotFile]) -> str:
    """Add the file that a parameter names, if it names one, and return the value that the engine is sent."""
    if not ("/" in value or "." in value.strip(".")) or PurePosixPath(value) in files:
        return value
    paths = [Path(os.path.realpath(folder / os.path.expanduser(value))) for folder in folders]
    path = next(filter(os.path.exists, paths), None)
    readable = [*map(Path, _SYSTEM_DATA), *(grant.path for grant in entry.grants.read)]
    if path is None and value.lower().endswith(_NETWORKS) and not _may_be_built_in(value, files):
        raise WrongSettings(f"has the file {quoted(value)} as its parameter {quoted(name)}, and there is no such file")
    if path is None or any(map(path.is_relative_to, readable)):
        return value
    if path.is_dir():
        if entry.grants.sandbox_off or any(PurePosixPath(value) in own.parents for own in files):
            return value
        raise WrongSettings(f"has a folder as its parameter {quoted(name)}, which it cannot read. Grant it with `read`")
    if not path.is_file():
        return value
    copy = PurePosixPath(path.name.lstrip("."))
    while copy in files:
        copy = copy.with_name(f"_{copy.name}")
    files[copy] = disk_file(path, copy)
    return str(copy)
