"""Turns anyone's names into names of folders that differ, and are safe, on Linux, macOS and Windows."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from hashlib import sha256

from arena.config.paths import as_file_name

_MAX_BYTES = 80
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)$")
_SUFFIXED = re.compile(r"-[0-9a-f]{10}$")


def folder_names(names: Collection[str]) -> dict[str, str]:
    """A folder for each name. One that had to change, or that looks like another, ends in a hash of the name."""
    plain = {name: _plain(name) for name in names}
    alike = Counter(map(_fold, plain.values()))
    folders = {}
    for name, folder in plain.items():
        folded = _fold(folder)
        if folder != name or not folder or alike[folded] > 1 or _RESERVED.match(folded) or _SUFFIXED.search(folded):
            folder = f"{folder or 'bot'}-{sha256(name.encode(errors='surrogatepass')).hexdigest()[:10]}"
        folders[name] = as_file_name(folder)
    return folders


def _plain(name: str) -> str:
    """Letters, marks, digits, spaces, `-` and `_`. With no dot, it is never hidden, a parent or a file's name."""
    kept = (
        letter if unicodedata.category(letter)[0] in "LMN" or letter in " -" else "_"
        for letter in unicodedata.normalize("NFC", name)
    )
    return "".join(kept).encode()[:_MAX_BYTES].decode(errors="ignore").strip(" -_")


def _fold(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.upper().casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
