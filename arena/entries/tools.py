"""Finds the compilers and interpreters of this machine."""

import os
import shutil
import subprocess
import sys
from functools import cache

from arena.entries.entry import MissingTool

_GAMES = "/usr/games"
"""Where Debian puts chess engines. It is not on every user's PATH."""
# Version managers put shims on the PATH, which cannot work in the sandbox. These ask the shim for the real tool.
_SHIM_QUERIES = {
    "rustc": ("--print=sysroot", "/bin/rustc"),
    "node": ("--print=process.execPath", ""),
    "go": ("env GOROOT", "/bin/go"),
    "ruby": ("-e print(RbConfig.ruby)", ""),
}


@cache
def find_tool(choices: str) -> str:
    """The path of the first of `choices` (`gcc|clang`) that is installed. `python` is always Arena's own."""
    if choices in ("python", "python3"):
        return sys.executable
    for name in choices.split("|"):
        if found := shutil.which(name) or shutil.which(name, path=_GAMES):
            return _resolve_shim(name, os.path.abspath(found))
    name = os.path.basename(choices.split("|")[0])
    raise MissingTool(f"needs {name}, which is not installed", f"No {choices.replace('|', ' or ')} is on the PATH.")


def _resolve_shim(name: str, found: str) -> str:
    if name not in _SHIM_QUERIES:
        return found
    question, rest = _SHIM_QUERIES[name]
    try:
        answer = subprocess.run(
            [found, *question.split()], stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise MissingTool(f"needs {name}, which does not run here", str(error)) from error
    if answer.returncode:
        raise MissingTool(f"needs {name}, which does not run here", answer.stderr)
    real = answer.stdout.strip() + rest
    return real if os.path.isfile(real) else found
