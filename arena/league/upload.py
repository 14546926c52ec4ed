"""Checks a submission's names and its file, before anything of it is unpacked or run."""

import unicodedata
import zipfile
from pathlib import Path, PureWindowsPath

from arena.config.naming import is_builtin
from arena.entries.entry import CannotPlay
from arena.entries.languages import LANGUAGES
from arena.entries.layout import is_ignored, zip_members
from arena.league import limits
from arena.league.errors import InvalidInput, TooLarge
from arena.text import quoted, size

EXTENSIONS = [*LANGUAGES, ".zip"]


def clean_name(typed: str) -> str:
    """The name of a bot or a person, in one spelling."""
    name = " ".join(filter(None, unicodedata.normalize("NFC", typed).strip().split(" ")))
    if not 0 < len(name) <= limits.MAX_NAME_LENGTH:
        raise InvalidInput(f"A name must have from 1 to {limits.MAX_NAME_LENGTH} characters.")
    if not name.isprintable():
        raise InvalidInput("A name must be one line of visible characters.")
    if is_builtin(name):
        raise InvalidInput('A name may not begin with "builtin:".')
    return name


def fold_name(name: str) -> str:
    """A form that is equal for names that differ only in letter case or the like."""
    return unicodedata.normalize("NFKC", name).casefold()


def clean_file_name(typed: str) -> str:
    path = PureWindowsPath(PureWindowsPath(typed).name)
    if len(path.name.encode(errors="replace")) > limits.MAX_FILE_NAME_BYTES or not path.name.isprintable():
        raise InvalidInput(
            f"A file's name must be visible characters, at most {limits.MAX_FILE_NAME_BYTES} bytes of them."
        )
    if path.suffix.lower() not in EXTENSIONS or is_ignored(path.name):
        known = ", ".join(LANGUAGES)
        raise InvalidInput(
            f"{quoted(path.name)} is not a source file ({known}) or a zip. The league takes no executable."
        )
    return path.name


def check_contents(upload: Path) -> None:
    """Refuse an empty file or a bad zip. Only a zip's directory is read, as unpacking never exceeds its sizes."""
    if not upload.stat().st_size:
        raise InvalidInput("The file is empty.")
    if upload.suffix.lower() != ".zip":
        return
    try:
        with zipfile.ZipFile(upload) as archive:
            sizes = [file.size for file in zip_members(archive)]
            methods = {member.compress_type for member in archive.infolist()}
    except CannotPlay as failure:
        raise InvalidInput(f"The file {failure.reason}: {failure.detail}") from None
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        raise InvalidInput("The file is a damaged zip, or no zip at all.") from None
    if len(sizes) > limits.MAX_FILES:
        raise TooLarge(f"The zip has {len(sizes):,} files, and the limit is {limits.MAX_FILES:,}.")
    if (total := sum(sizes)) > limits.MAX_UNPACKED_BYTES:
        raise TooLarge(f"The zip unpacks to {size(total)}, and the limit is {size(limits.MAX_UNPACKED_BYTES)}.")
    # Python cannot bound the memory that the other methods unpack into.
    if not methods <= {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise InvalidInput("The zip must use the usual compression, Deflate, or none.")
