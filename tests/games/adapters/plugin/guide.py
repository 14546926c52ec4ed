"""The files and commands of docs/writing-rules.md and its reference, which are also the game that these tests play."""

import json
import re
from pathlib import Path

DOCS = Path(__file__).parents[4] / "docs"
PAGE = "\n".join((DOCS / name).read_text(encoding="utf-8") for name in ("writing-rules.md", "game-reference.md"))
FILES = dict(re.findall(r"Save \w+ as `(.*?)`.*?```\w+\n(.*?)```", PAGE, re.S))
AUCTION = FILES["auction.py"]


def block(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.S)[1]


def edited(old, new):
    assert AUCTION.count(old) == 1
    return AUCTION.replace(old, new)


def write_cup(folder, game, names="ab", **keys):
    bots = [{"name": name, "path": "builtin:random"} for name in names]
    usual = {"game": game, "bots": bots, "rounds": 1, "workers": 1, "output": "out"}
    if keys.get("format") == "adaptive":
        del usual["rounds"]
    (folder / "cup.yaml").write_text(json.dumps(usual | keys))


def install(site, package, entry_points, files):
    """Lay a package out in the folder `site` as pip does, and return the environment that finds it."""
    metadata = site / f"{package}-1.0.dist-info"
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
    lines = [f"{name} = {target}" for name, target in entry_points.items()]
    (metadata / "entry_points.txt").write_text("\n".join(["[arena.games]", *lines]))
    for name, text in files.items():
        (site / name).parent.mkdir(exist_ok=True)
        (site / name).write_text(text)
    return {"PYTHONPATH": str(site)}
