"""Rewrites source code as Windows saves it into what compilers and shells on Linux can read."""

import re
from pathlib import Path

from arena.decoding import decode, find_encoding, is_code_page
from arena.entries.languages import Languages, language_of
from arena.entries.recipes.c import HEADERS

_MAX_BYTES = 32 * 2**20
_MANIFESTS = ("package.json", "go.mod", "Cargo.toml")
_DECLARES_ENCODING = re.compile(rb"(?:[^\n]{0,200}\n)?[ \t]{0,200}#[^\n]{0,200}?coding[:=]")


def normalize_source(path: Path, languages: Languages) -> None:
    """Rewrite a source file or a script if its tool would refuse it. Any other file stays as it is."""
    language = language_of(path, languages)
    with path.open("rb") as file:
        start = file.read(16)
        is_script = decode(start).startswith("#!")
        is_code = language or is_script or path.suffix.lower() in HEADERS or path.name in _MANIFESTS
        if not is_code or path.stat().st_size > _MAX_BYTES:
            return
        data = original = start + file.read()
    codec, mark = find_encoding(data)
    if (codec == "utf-8" and b"\0" in data) or start.startswith(b"PK"):
        return  # A jar, or a script with a binary part.
    # C and the shell take any bytes, and a program may depend on them.
    needs_utf8 = language is not None and language.needs_utf8 and not _DECLARES_ENCODING.match(data)
    if codec != "utf-8" or (needs_utf8 and is_code_page(data)):
        data = decode(data).encode(errors="replace")
    else:
        data = data.removeprefix(mark)
    if is_script or (language and language.needs_lf):
        data = data.replace(b"\r\n", b"\n")
    if data != original:
        path.unlink()
        path.write_bytes(data)
        path.chmod(0o555)
