"""Java ties file names to class names. A bot's file may have any name, so both are found here."""

import re
from pathlib import Path

from arena.entries.entry import CannotPlay

_NOT_CODE = re.compile(r'//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?|\'\\?.\'', re.S)
_PUBLIC_TYPE_OR_BRACE = re.compile(r"[{}]|\bpublic\s+(?:\w+\s+){0,3}?(?:class|enum|record|interface)\s+([\w$]{1,200})")


def public_class(source: Path) -> str:
    """The name that javac wants the file to have."""
    depth = 0
    for match in _PUBLIC_TYPE_OR_BRACE.finditer(_NOT_CODE.sub(" ", source.read_text("utf-8", "replace"))):
        if match[1] and depth == 0:
            return match[1]
        depth += {"{": 1, "}": -1}.get(match[0], 0)
    return source.stem


def main_class(classes: Path, source_name: str) -> str:
    """The compiled class that has a `main` method, best the one that the main file is named after."""
    found = []
    for path in classes.rglob("*.class"):
        code = path.read_bytes()
        if b"\x00\x04main" in code:
            found.append((path.stem != source_name, f"{source_name}.java".encode() not in code, path))
    if not found:
        raise CannotPlay("has no `public static void main` method")
    return ".".join(min(found)[-1].relative_to(classes).with_suffix("").parts)
