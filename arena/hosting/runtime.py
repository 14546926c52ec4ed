"""Finds compilers and interpreters, and the files of this machine that a bot needs in order to run."""

import os
import shutil
import site
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from glob import glob
from pathlib import Path

from arena.hosting.entry import MissingTool

PATH = f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin"

# Libraries, never their parents: a project may lie in /usr/src, in /opt or beside a virtual environment.
_SYSTEM = [
    *(f"{top}/{name}" for top in ("", "/usr", "/usr/local") for name in ("bin", "lib", "lib32", "lib64", "libexec")),
    *(f"{top}/{name}" for top in ("/usr", "/usr/local") for name in ("include", "share")),
    "/nix/store",
    *(f"/etc/{name}" for name in ("ld.so.cache", "localtime", "mime.types", "ssl/openssl.cnf", "pki/tls/openssl.cnf")),
    *(f"/etc/{name}" for name in ("crypto-policies", "java*", "perl", "python3*")),
    *(f"/dev/{name}" for name in ("random", "urandom", "zero")),
    *(f"/proc/{name}" for name in ("cpuinfo", "meminfo")),
    "/sys/devices/system/cpu",
]
_BESIDE_A_TOOL = ("lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg")

# Version managers put shims on the PATH, which cannot work in the sandbox. These ask the shim for the real tool.
_WHERE = {"rustc": ("--print=sysroot", "/bin/rustc"), "node": ("--print=process.execPath", "")}


@cache
def find_tool(choices: str) -> str:
    """The path of the first of `choices` (`gcc|clang`) that is installed. `python` is always Arena's own."""
    if choices in ("python", "python3"):
        return sys.executable
    for name in choices.split("|"):
        if found := shutil.which(name):
            return _behind_shim(name, os.path.abspath(found))
    name = os.path.basename(choices.split("|")[0])
    raise MissingTool(f"needs {name}, which is not installed", f"No {choices.replace('|', ' or ')} is on the PATH.")


@cache
def readable(tool: str | None = None) -> tuple[str, ...]:
    """What every bot may read and run, with the libraries of `tool` if it is installed somewhere else."""
    paths = [found for pattern in _SYSTEM for found in glob(pattern)]
    paths += [sysconfig.get_path("stdlib"), *site.getsitepackages(), *_libraries_of(sys.executable)]
    if site.ENABLE_USER_SITE:
        paths.append(site.getusersitepackages())
    if tool:
        paths += _libraries_of(tool)
    real = {Path(path).resolve() for path in paths if os.path.exists(path)}
    return tuple(sorted(str(path) for path in real if real.isdisjoint(path.parents)))


def _libraries_of(tool: str) -> Iterable[str]:
    yield tool
    for path in (Path(tool), Path(tool).resolve()):
        if path.parent.name == "bin":
            yield from (str(path.parents[1] / name) for name in _BESIDE_A_TOOL)


def _behind_shim(name: str, found: str) -> str:
    if name not in _WHERE:
        return found
    question, rest = _WHERE[name]
    try:
        answer = subprocess.run([found, question], stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise MissingTool(f"needs {name}, which does not run here", str(error)) from error
    if answer.returncode:
        raise MissingTool(f"needs {name}, which does not run here", answer.stderr)
    real = answer.stdout.strip() + rest
    return real if os.path.isfile(real) else found
