"""The files of this machine that a bot needs in order to run."""

import os
import site
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from glob import glob
from pathlib import Path

PATH = f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin:/usr/games"

# Libraries, never their parents: a project may lie in /usr/src, in /opt or beside a virtual environment.
_SYSTEM = [
    *(f"{top}/{name}" for top in ("", "/usr", "/usr/local") for name in ("bin", "lib", "lib32", "lib64", "libexec")),
    *(f"{top}/{name}" for top in ("/usr", "/usr/local") for name in ("include", "share", "games")),
    "/nix/store",
    "/var/lib/gems",
    *(f"/etc/{name}" for name in ("ld.so.cache", "localtime", "mime.types", "ssl/openssl.cnf", "pki/tls/openssl.cnf")),
    *(f"/etc/{name}" for name in ("crypto-policies", "java*", "perl", "mono", "python3*")),
    *(f"/dev/{name}" for name in ("random", "urandom", "zero")),
    *(f"/proc/{name}" for name in ("cpuinfo", "meminfo")),
    "/sys/devices/system/cpu",
]
_BESIDE_A_TOOL = ("lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg", "ssl/openssl.cnf")
# .NET keeps its libraries in the folder of its program, and Go its sources beside `bin`.
_BY_TOOL = {"dotnet": ("host", "shared", "sdk", "packs"), "go": ("../src", "../pkg", "../go.env", "../VERSION")}


@cache
def library_paths(tool: str | None = None) -> tuple[str, ...]:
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
        yield from (str(path.parent / name) for name in _BY_TOOL.get(path.name, ()))
        if path.parent.name == "bin":
            yield from (str(path.parents[1] / name) for name in _BESIDE_A_TOOL)
