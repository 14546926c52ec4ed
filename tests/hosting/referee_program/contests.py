"""A small contest with a referee program, in a folder whose name has a space."""

import shutil
from pathlib import Path

import yaml

GAME = {"name": "highest", "path": "the referee", "referee": "./highest.sh {replay} {seed} {map} {bots}"}


def write_contest(folder, bots, **settings):
    """Write the referee, a shell bot for each of `bots` with that code, and the tournament file."""
    (folder / "the referee").mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).with_name("highest.sh"), folder / "the referee")
    for name, code in bots.items():
        (folder / f"{name}.sh").write_text(f"#!/bin/sh\n{code}\n")
    keys = {"game": GAME, "options": {"map": ["hill", "lake"]}, "bots": [f"{name}.sh" for name in bots], "rounds": 1}
    (folder / "cup.yaml").write_text(yaml.safe_dump(keys | settings))
    return folder / "cup.yaml"
