"""Checks a submission's names and its file, before anything of it is run."""

import unicodedata
from pathlib import Path, PureWindowsPath

from arena.config.naming import is_builtin
from arena.entries.archives import ARCHIVES, Unpacker
from arena.entries.entry import CannotPlay, OverLimit
from arena.entries.files import FileLimits, disk_file, is_ignored
from arena.entries.languages import Languages
from arena.entries.layout import open_entry
from arena.league import limits
from arena.league.errors import InvalidInput, TooLarge
from arena.text import quoted

_LIMITS = FileLimits(limits.MAX_UNPACKED_BYTES, limits.MAX_FILES)


def endings(languages: Languages) -> list[str]:
    """The endings of the files that a league takes."""
    return list(
        dict.fromkeys([*languages, *(end for row in languages.values() for end in row.more_suffixes), *ARCHIVES])
    )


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


def clean_file_name(typed: str, languages: Languages) -> str:
    path = PureWindowsPath(PureWindowsPath(typed).name)
    if len(path.name.encode(errors="replace")) > limits.MAX_FILE_NAME_BYTES or not path.name.isprintable():
        raise InvalidInput(
            f"A file's name must be visible characters, at most {limits.MAX_FILE_NAME_BYTES} bytes of them."
        )
    if not path.name.lower().endswith(tuple(endings(languages))) or is_ignored(path.name):
        known = ", ".join(languages)
        raise InvalidInput(
            f"{quoted(path.name)} is not a source file ({known}) or an archive. The league takes no executable."
        )
    return path.name


def check_contents(upload: Path, languages: Languages) -> None:
    """Refuse an empty file, and an archive that is damaged or passes the limits, counting all that is nested in it."""
    if not upload.stat().st_size:
        raise InvalidInput("The file is empty.")
    try:
        with Unpacker(_LIMITS, deflate_only=True) as unpacker:
            unpacker.count_nested(disk_file(upload, upload.name))
        with Unpacker(_LIMITS, deflate_only=True) as unpacker:
            open_entry(upload, languages, unpacker)
    except OverLimit as failure:
        raise TooLarge(f"Unpacked, the file {failure.reason}, which is the limit.") from None
    except CannotPlay as failure:
        raise InvalidInput(f"The file {failure.reason}. {failure.detail}".strip()) from None
