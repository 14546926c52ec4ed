"""Finds the files that make up a bot: in a file, a folder or an archive, however it is wrapped."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.entries.archives import MAX_NESTING, Unpacker, is_archive, too_nested
from arena.entries.entry import CannotPlay, OverLimit
from arena.entries.files import SNAPSHOT_LIMITS, BotFile, FileLimits, FileList, check_limits, disk_file, list_folder
from arena.entries.languages import OTHER_LANGUAGES, Languages, language_of
from arena.entries.leftovers import Kind, classify, is_test
from arena.entries.plain_rule import plain_main
from arena.text import printable, shorten

OTHER_ARCHIVES = (".rar", ".7z", ".gz", ".bz2", ".xz", ".zst", ".tbz2", ".txz")
_MAX_ARCHIVES = 8
_HAND_IN = re.compile(r"_(\d{1,12})_assignsubmission_|^[^_]{1,80}_(?:LATE_)?(\d{3,12})_\d{4,12}_")
"""A person's number, in the name that Moodle or Canvas gives to what they handed in."""


def is_entry(path: Path, languages: Languages) -> bool:
    """Whether somebody may have handed `path` in as a bot: a folder, an archive, or source code in any language."""
    if path.is_dir() or is_archive(path.name):
        return True
    return language_of(path, languages) is not None or path.suffix.lower() in (*OTHER_LANGUAGES, *OTHER_ARCHIVES)


@contextmanager
def files_of(path: Path, languages: Languages, without: Collection[Path] = ()) -> Iterator[FileList]:
    """The files that the snapshot of the bot at `path` gets, but for the paths in `without`."""
    try:
        with Unpacker() as unpacker:
            yield _select(open_entry(path, languages, unpacker, without).unwrapped(), SNAPSHOT_LIMITS, as_is=False)
    except PermissionError as error:
        raise CannotPlay("cannot be read", str(error)) from error


def own_files(folder: Path, limits: FileLimits = SNAPSHOT_LIMITS, without: Collection[Path] = ()) -> FileList:
    """The files of a folder that is copied as it is: all of them if they fit `limits`."""
    try:
        return _select(list_folder(folder, without), limits, as_is=True)
    except PermissionError as error:
        raise CannotPlay("cannot be read", str(error)) from error


def open_entry(path: Path, languages: Languages, unpacker: Unpacker, without: Collection[Path] = ()) -> FileList:
    """All the files of a bot. Where they have no source code but an archive, they are that archive's."""
    if path.is_dir():
        found = list_folder(path, without)
    elif path.is_file():
        found = FileList([disk_file(path, path.name)], [])
    else:
        raise CannotPlay("is not a file or a folder")
    return _unpacked(found, languages, unpacker, MAX_NESTING)


def _select(found: FileList, limits: FileLimits, as_is: bool) -> FileList:
    """The files to copy, in order: as few are left out as will let them fit `limits`.

    Leftovers go in any case, unless the plain rule accepts the project or it is copied `as_is`.
    """
    names = {file.name for file in found.files}
    kind_of = classify(names)
    worst = Kind.LEFTOVER if as_is or plain_main(names) else Kind.LIKELY_LEFTOVER
    links = [link for link in found.links if kind_of(link) is Kind.OWN]
    while True:
        files = [file for file in found.files if kind_of(file.name) <= worst]
        kept = FileList(files, links, found.wrappers, len(files) < len(found.files))
        kept = kept if as_is else kept.unwrapped()
        try:
            check_limits(kept.files, limits)
        except OverLimit:
            if worst is Kind.OWN:
                raise
            worst = Kind(worst - 1)
        else:
            return kept._replace(files=sorted(kept.files, key=lambda file: file.hashed_name))


def _unpacked(found: FileList, languages: Languages, unpacker: Unpacker, depth: int) -> FileList:
    files = found.unwrapped().files
    _refuse_whole_class(files)
    kind_of = classify({file.name for file in files})
    own = [file for file in files if kind_of(file.name) is not Kind.LEFTOVER]
    archives = [file for file in own if is_archive(file.name.name)]
    sources = [file.name for file in own if language_of(file.name, languages) and not is_archive(file.name.name)]
    if not all(map(is_test, sources)) or not archives:
        return found
    if not depth:
        raise too_nested()
    jars = [file for file in archives if file.name.suffix.lower() == ".jar"]
    if len(archives) - len(jars) > _MAX_ARCHIVES:
        raise _several(archives)
    projects = []
    for archive in archives:
        inside = unpacker.open(archive)
        if archive in jars and any(file.name.suffix == ".class" for file in inside.files):
            projects.append(found)  # It runs as it is, beside any other jars and data.
            continue
        inside = _unpacked(inside, languages, unpacker, depth - 1)
        if (len(archives) == 1 and not sources) or any(language_of(file.name, languages) for file in inside.files):
            projects.append(inside)
    if any(project is found for project in projects) or not projects:
        return found
    if len(projects) > 1:
        raise _several(archives)
    return projects[0]


def _refuse_whole_class(files: list[BotFile]) -> None:
    """If it played as one bot, all but one of its people would go missing."""
    matches = [_HAND_IN.search(name) for name in {file.name.parts[0] for file in files}]
    people = {match[1] or match[2] for match in matches if match}
    if len(people) > 1 and all(matches):
        raise CannotPlay(
            f"holds the hand-ins of {len(people):,} people, as Moodle or Canvas downloads a class. "
            "Unpack it, and list what is inside with a glob"
        )


def _several(archives: list[BotFile]) -> CannotPlay:
    listed = printable(shorten(", ".join(sorted(str(file.name) for file in archives)), 200))
    return CannotPlay(f"has several archives ({listed}). Hand in only the one that should play")
