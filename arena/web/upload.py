"""What can be refused about a submission before anything of it is unpacked or run."""

import unicodedata
import zipfile
from pathlib import Path, PureWindowsPath

from fastapi import HTTPException

from arena.config.naming import is_builtin
from arena.entries.entry import CannotPlay
from arena.entries.languages import LANGUAGES
from arena.entries.layout import is_ignored, zip_members
from arena.text import quoted, size
from arena.web import limits

KINDS = [*LANGUAGES, ".zip"]


def clean_name(typed: str) -> str:
    """The name of a bot or a person, in one spelling."""
    name = " ".join(filter(None, unicodedata.normalize("NFC", typed).strip().split(" ")))
    if not 0 < len(name) <= limits.NAME:
        raise HTTPException(422, f"A name must have from 1 to {limits.NAME} characters.")
    if not name.isprintable():
        raise HTTPException(422, "A name must be one line of visible characters.")
    if is_builtin(name):
        raise HTTPException(422, 'A name may not begin with "builtin:".')
    return name


def looks(name: str) -> str:
    """The same for names that differ only in letter case or the like."""
    return unicodedata.normalize("NFKC", name).casefold()


def clean_file_name(typed: str) -> str:
    path = PureWindowsPath(PureWindowsPath(typed).name)
    if len(path.name.encode(errors="replace")) > limits.FILE_NAME or not path.name.isprintable():
        raise HTTPException(422, f"A file's name must be visible characters, at most {limits.FILE_NAME} bytes of them.")
    if path.suffix.lower() not in KINDS or is_ignored(path.name):
        kinds = ", ".join(LANGUAGES)
        raise HTTPException(
            422, f"{quoted(path.name)} is not a source file ({kinds}) or a zip. The league takes no executable."
        )
    return path.name


def check_contents(upload: Path) -> None:
    """A zip is judged by its directory. Unpacking never reads more of a file than the directory declares."""
    if not upload.stat().st_size:
        raise HTTPException(422, "The file is empty.")
    if upload.suffix.lower() != ".zip":
        return
    try:
        with zipfile.ZipFile(upload) as archive:
            sizes = [file.size for file in zip_members(archive)]
            methods = {member.compress_type for member in archive.infolist()}
    except CannotPlay as failure:
        raise HTTPException(422, f"The file {failure.reason}: {failure.detail}") from None
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        raise HTTPException(422, "The file is a damaged zip, or no zip at all.") from None
    if len(sizes) > limits.FILES:
        raise HTTPException(413, f"The zip has {len(sizes):,} files, and the limit is {limits.FILES:,}.")
    if sum(sizes) > limits.UNPACKED:
        raise HTTPException(413, f"The zip unpacks to {size(sum(sizes))}, and the limit is {size(limits.UNPACKED)}.")
    # Python cannot bound the memory that the other methods unpack into.
    if not methods <= {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise HTTPException(422, "The zip must use the usual compression, Deflate, or none.")
