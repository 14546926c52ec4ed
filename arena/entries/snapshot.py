"""Copies a bot at the start of a run, so that its version is what really plays."""

import errno
import hashlib
import io
import json
import os
import re
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from arena.entries.archives import Unpacker, is_archive
from arena.entries.candidates import find_candidates
from arena.entries.engine_files import with_engine_files
from arena.entries.entry import CannotPlay, Entry
from arena.entries.files import BotFile, FileList, check_limits, disk_file, is_ignored
from arena.entries.grants import NO_GRANTS, Grants
from arena.entries.languages import LANGUAGES, Language, Languages, language_of
from arena.entries.layout import files_of, own_files
from arena.entries.manifests import manifest_warning
from arena.entries.project import Project
from arena.entries.revisions import files_at
from arena.entries.sources import normalize_source
from arena.folders import publish, remove_tree
from arena.protocols import DEFAULT_PROTOCOL, PROTOCOLS
from arena.referee.player import Params
from arena.text import printable, shorten

_MANIFEST = ".snapshot.json"


class Candidate(NamedTuple):
    """A file that may be the one to run, and the hash of the bot as it was handed in if it is."""

    main: str
    source_hash: str


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A bot's files under `home`, and either its `main` file or its `command`.

    `home` is named by a hash of all that a build depends on, so bots that differ only in grants or params share it.
    """

    source_hash: str
    """A hash of the files as they were handed in, with the main file's name or the command, and the arguments."""
    home: Path
    main: str
    command: tuple[str, ...]
    args: tuple[str, ...]
    language: Language | None = None
    grants: Grants = NO_GRANTS
    protocol: str = DEFAULT_PROTOCOL
    params: Params = ()
    candidates: tuple[Candidate, ...] = ()
    """Every file that may be the one to run, in the order to try them. It is empty for a bot of one source file."""
    links_left_out: tuple[str, ...] = ()
    granted_links: tuple[tuple[str, Path], ...] = ()
    """Where each path of `grants.read` shows among the files."""
    may_be_engine: bool = False
    """Whether admission must first find out if it speaks the protocol of the game's engines."""
    manifest_warning: str = ""
    """Which of its manifests cannot be read, if any."""

    @property
    def version(self) -> str:
        return self.version_with(self.source_hash, self.language)

    def version_with(self, source_hash: str, language: Language | None) -> str:
        """The version of a bot with these grants and settings. With none, and a builtin language, it is the hash."""
        changes = language.changes if language else ()
        version = _hash([source_hash, changes, self.grants.for_version()]) if changes or self.grants else source_hash
        return _hash([version, settings]) if (settings := self.settings) else version

    @property
    def settings(self) -> dict[str, Any]:
        """Its `params` and its `protocol`, where they are not the default."""
        params = {"params": dict(self.params)} if self.params else {}
        return params | ({"protocol": self.protocol} if self.protocol != DEFAULT_PROTOCOL else {})

    @property
    def filled_args(self) -> tuple[str, ...]:
        """The arguments with each parameter's value for its `{NAME}`. Other braces stay."""
        if not self.params:
            return self.args
        values = dict(self.params)
        return tuple(re.sub(r"\{([^{}]*)\}", lambda found: values.get(found[1], found[0]), word) for word in self.args)

    @property
    def files(self) -> Path:
        return self.home / "files"

    @property
    def built(self) -> Path:
        return self.home / "built"

    @property
    def language_name(self) -> str:
        return "command" if self.command else self.language.name if self.language else "executable"


def take_snapshot(entry: Entry, root: Path, languages: Languages = LANGUAGES, may_be_engine: bool = False) -> Snapshot:
    """Copy `entry` into the workspace at `root`, with the likeliest of its candidates as the file to run."""
    if entry.refusal:
        raise CannotPlay(entry.refusal)
    protocol = entry.protocol or DEFAULT_PROTOCOL
    draft = Snapshot("", Path(), "", entry.command, entry.args, None, entry.grants, protocol, entry.params)
    draft = replace(draft, grants=replace(entry.grants, bot=entry.name), granted_links=_granted_links(entry))
    draft = replace(draft, may_be_engine=may_be_engine)
    granted = [grant.path for grant in entry.grants.read]
    if entry.path and entry.revision:
        with files_at(entry.path, entry.revision) as copy:
            granted += [copy / path.relative_to(entry.path) for path in granted if path.is_relative_to(entry.path)]
            command = tuple(re.sub(f"^{re.escape(str(entry.path))}/", "./", word) for word in entry.command)
            return _copy_entry(replace(entry, path=copy, command=command), draft, granted, root, languages)
    return _copy_entry(entry, draft, granted, root, languages)


def _copy_entry(entry: Entry, draft: Snapshot, granted: list[Path], root: Path, languages: Languages) -> Snapshot:
    def store(found: FileList, command: tuple[str, ...] = ()) -> Snapshot:
        params = entry.params
        if (draft.may_be_engine or PROTOCOLS[draft.protocol].reads_named_files) and not entry.uploaded:
            found, params = with_engine_files(entry, found)
        own = replace(draft, command=command, params=params)
        return _store(own, found, root, languages, None if command else entry)

    if entry.path is None:
        named = {word: name for word, name in _named_files(entry) if (entry.base / word).resolve() not in granted}
        files = {name: disk_file(entry.base / word, name) for word, name in named.items()}
        command = tuple(f"./{named[word]}" if word in named else word for word in entry.command)
        check_limits(files.values())
        return store(FileList(sorted(files.values(), key=lambda file: file.name), []), command)
    if entry.command:
        inside = f"{entry.path}/"
        command = tuple(f"./{word.removeprefix(inside)}" if word.startswith(inside) else word for word in entry.command)
        return store(own_files(entry.path, without=granted), command)
    with files_of(entry.path, languages, granted) as found:
        try:
            return store(found)
        except CannotPlay as failure:
            raise with_links(failure, [str(link) for link in found.links]) from None


def with_main(snapshot: Snapshot, candidate: Candidate, languages: Languages) -> Snapshot:
    """The same bot with another of its candidates as the file to run."""
    if candidate.main == snapshot.main:
        return snapshot
    files = [disk_file(snapshot.files / name, name) for name in Project(snapshot.files).names]
    draft = replace(snapshot, main=candidate.main, source_hash=candidate.source_hash)
    return _store(draft, FileList(files, []), snapshot.home.parents[1], languages)


def with_links(failure: CannotPlay, links: Sequence[str]) -> CannotPlay:
    """`failure`, with a word on the links that its bot has lost."""
    return type(failure)(f"{failure.reason.rstrip('.')}. {explain_links(links)}", failure.detail) if links else failure


def explain_links(links: Sequence[str]) -> str:
    return (
        f"Links in an archive or out of a bot's folder are left out, here {printable(shorten(', '.join(links), 200))}. "
        "Put the file itself there, or ask the organiser to grant it with `read`."
    )


def pack(snapshot: Snapshot) -> bytes:
    """A snapshot as bytes, to store or to send to another machine. They hold nothing of its grants."""
    manifest = {"main": snapshot.main, "command": snapshot.command, "args": snapshot.args}
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_MANIFEST, json.dumps(manifest | {"version": snapshot.source_hash}))
        for name in Project(snapshot.files).names:
            archive.write(snapshot.files / name, str(name))
    return data.getvalue()


def unpack(data: bytes, root: Path, languages: Languages = LANGUAGES, like: Snapshot | None = None) -> Snapshot:
    """Put a packed snapshot into the workspace at `root`. It is a league's bot, unless it is `like` one elsewhere."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        manifest = json.loads(archive.read(_MANIFEST))
    main, suffix = manifest["main"], PurePosixPath(manifest["main"]).suffix.lower()
    if like:
        languages = {suffix: like.language} if like.language else {}
    elif not language_of(PurePosixPath(main), languages):
        raise CannotPlay(f"is a {suffix} file, and `languages` has no row for those")
    draft = like or Snapshot(manifest["version"], Path(), main, tuple(manifest["command"]), tuple(manifest["args"]))
    with Unpacker() as unpacker:
        name = PurePosixPath("snapshot.zip")
        files = unpacker.open(BotFile(name, len(data), lambda: io.BytesIO(data), name)).files
        check_limits(files)
        return _store(draft, FileList([replace(file, name=file.hashed_name) for file in files], []), root, languages)


def _named_files(entry: Entry) -> Iterator[tuple[str, str]]:
    """The words of a command that name a file of the bot's, each with that file's name in the snapshot."""
    for place, word in enumerate(entry.command):
        path = Path(os.path.abspath(entry.base / word))
        installed = place == 0 and os.path.isabs(word) and path.parent.name in ("bin", "shims")
        if installed or not os.path.isfile(path):
            continue
        inside = Path(os.path.relpath(path, entry.base))
        yield word, path.name.lstrip(".") if any(map(is_ignored, inside.parts)) else str(inside)


def _granted_links(entry: Entry) -> tuple[tuple[str, Path], ...]:
    """A granted path shows where it lies if that is in the bot's own folder, and otherwise under its last name."""
    folder = (entry.path or entry.base).resolve()
    return tuple(
        (str(path.relative_to(folder)) if folder in path.parents else PurePosixPath(typed).name or path.name, path)
        for typed, path in entry.grants.read
    )


def _store(draft: Snapshot, found: FileList, root: Path, languages: Languages, entry: Entry | None = None) -> Snapshot:
    """Copy the files, and fill in what `draft` lacks. With `entry`, its main file is still to be chosen."""
    folder = Path(tempfile.mkdtemp(dir=root / "bots"))
    project = Project(folder / "files")
    try:
        project.root.mkdir()
        digests = [_copy_file(file, project.root / file.name) for file in found.files]
        for file in found.files:
            normalize_source(project.root / file.name, languages)
        contents = [(str(file.hashed_name), digest) for file, digest in zip(found.files, digests, strict=True)]
        if entry:
            hashed = {file.name: str(file.hashed_name) for file in found.files}
            candidates = [
                Candidate(str(name), _hash([hashed.get(name, str(name)), (), draft.args, contents]))
                for name in find_candidates(project, entry, found, languages)
            ]
            choices = [name for name in hashed if language_of(name, languages) or is_archive(name.name)]
            several = len(choices) > 1 or len(candidates) > 1
            draft = replace(draft, main=candidates[0].main, source_hash=candidates[0].source_hash)
            draft = replace(draft, candidates=tuple(candidates) * several, links_left_out=tuple(map(str, found.links)))
            draft = replace(draft, manifest_warning=manifest_warning(project))
        source_hash = draft.source_hash or _hash([draft.main, draft.command, draft.args, contents])
        language = language_of(PurePosixPath(draft.main), languages)
        if language:
            language.recipe.prepare(project, PurePosixPath(draft.main))
        _add_links(project, [*draft.granted_links, *_beside_main(project, PurePosixPath(draft.main), languages)])
        copied = [(str(file.name), digest) for file, digest in zip(found.files, digests, strict=True)]
        home = root / "bots" / _hash([draft.main, copied, repr(language), repr(draft.granted_links)])
        publish(folder, home)
    finally:
        remove_tree(folder)
    return replace(draft, source_hash=source_hash, home=home, language=language)


def _beside_main(project: Project, main: PurePosixPath, languages: Languages) -> Iterator[tuple[str, Path]]:
    """Links at the top to the data in the main file's folders, since its author may have run it from any of them."""
    for folder in list(main.parents)[:-1]:
        for name in project.names:
            if folder in name.parents and not language_of(name, languages):
                first = name.relative_to(folder).parts[0]
                yield first, Path(folder / first)


def _add_links(project: Project, links: Iterable[tuple[str, Path]]) -> None:
    for name, target in links:
        link = project.root / name
        # An earlier link may lead to this place, and nothing may be written through it.
        if not os.path.lexists(link) and link.parent.resolve().is_relative_to(project.root):
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(target)


def _hash(parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


def _copy_file(file: BotFile, target: Path) -> str:
    digest = hashlib.sha256()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with open(os.open(target, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o555), "wb") as copy:
            for block in _blocks(file):
                digest.update(block)
                copy.write(block)
    except OSError as error:
        if error.errno in (errno.EEXIST, errno.ENOTDIR, errno.ENAMETOOLONG, errno.EILSEQ):
            raise CannotPlay("has a file name that is repeated or cannot be used", str(file.name)) from error
        raise
    return digest.hexdigest()


def _blocks(file: BotFile) -> Iterator[bytes]:
    left = file.size
    try:
        with file.open() as source:
            while block := source.read(min(2**20, left)):
                left -= len(block)
                yield block
    except Exception as error:  # Each of a zip's codecs has errors of its own.
        raise CannotPlay("has a file that cannot be read", f"{file.name}: {error}") from error
