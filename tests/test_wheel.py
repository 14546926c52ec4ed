"""Arena as it is installed: a wheel, built from the sdist."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def build(kind, source, folder):
    command = [sys.executable, "-m", "hatchling", "build", "--target", kind, "--directory", folder]
    subprocess.run(command, cwd=source, check=True, capture_output=True)
    [built] = folder.iterdir()
    return built


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder) for path in files}


def test_the_wheel_has_every_file_and_plays_from_an_empty_folder(arena, tmp_path):
    shutil.unpack_archive(build("sdist", ROOT, tmp_path / "sdist"), tmp_path / "source")
    [source] = (tmp_path / "source").iterdir()
    site = tmp_path / "site"
    shutil.unpack_archive(build("wheel", source, tmp_path / "wheel"), site, "zip")
    assert files_in(site / "arena") == files_in(ROOT / "arena") | {"_bots" / bot for bot in files_in(ROOT / "bots")}

    # Only the installed copy has this bot, so only that copy can play it.
    (site / "arena/_bots/modulo/greedy.py").rename(site / "arena/_bots/modulo/installed.py")
    played = arena("match", "modulo", "builtin:expert", "builtin:installed", env={"PYTHONPATH": str(site)})
    assert "forfeited" not in played.stdout
