"""Finds the recorded releases, and compares what they did with what Arena does now."""

import json
import os
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.compatibility.driving import Arena

RELEASES = Path(__file__).with_name("releases")


def each(pattern):
    """A parameter for each match in each release's folder."""
    paths = sorted(RELEASES.glob(f"*/{pattern}"))
    assert paths, f"no release has {pattern}"
    return [_parameter(path) for path in paths]


def _parameter(path):
    lacks_chess = path.stem == "chess" and not find_spec("chess") and not os.environ.get("CI")
    skip = pytest.mark.skipif(lacks_chess, reason="the chess extra is not installed")
    return pytest.param(path, id=f"{path.relative_to(RELEASES).parts[0]}-{path.stem}", marks=skip)


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def unpack(recorded, folder, warm=None):
    """Arena in `folder`, with the bots and files of the release that `recorded` is part of. A store comes along."""
    release = next(parent for parent in recorded.parents if (parent / "project").is_dir())
    shutil.copytree(release / "project", folder, dirs_exist_ok=True)
    if recorded.is_dir():
        shutil.copytree(recorded, folder, dirs_exist_ok=True)
    return Arena(folder, warm)


def assert_kept(recorded, now):
    __tracebackhide__ = True
    lost = list(_losses(recorded, now, ""))
    assert not lost, "\n".join([f"{len(lost)} differences from what was recorded:", *lost[:20]])


def _losses(recorded, now, where):
    """A mapping may have gained keys, and a fraction may differ in its last digits. All else must be equal."""
    if isinstance(recorded, dict) and isinstance(now, dict):
        for key, value in recorded.items():
            yield from _losses(value, now[key], f"{where}/{key}") if key in now else [f"{where}/{key} is gone"]
    elif isinstance(recorded, list) and isinstance(now, list) and len(recorded) == len(now):
        for index, pair in enumerate(zip(recorded, now, strict=True)):
            yield from _losses(*pair, f"{where}/{index}")
    elif now != (pytest.approx(recorded, abs=2e-3) if isinstance(recorded, float) else recorded):
        yield f"{where} was {recorded!r:.300}, and is {now!r:.300}"
