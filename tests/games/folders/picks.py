"""A game folder with a module, a package, data and maps, in which each seat picks one number."""

FILES = {
    "game.py": """
import json
from pathlib import Path

import numbers_of
from arena.games import Files, Game
from .engine.state import Pick

MAPS = Files("maps/*")


class Picks(Game):
    name = "picks"
    options = {"map": MAPS}

    def start(self, options, seats, chance):
        bonus = json.loads((Path(__file__).parent / "bonus.json").read_text())
        return Pick(seats, numbers_of.parse(MAPS.read(options["map"])), bonus)
""",
    "numbers_of.py": "def parse(text):\n    return text.split()\n",
    "engine/state.py": """
from arena.games import State


class Pick(State):
    def __init__(self, seats, numbers, bonus):
        super().__init__(seats)
        self.numbers, self.bonus, self.over = numbers, bonus, False

    def to_move(self):
        return [] if self.over else [0, 1]

    def legal(self, seat):
        return self.numbers

    def view(self, seat):
        from engine import words

        return [words.VIEW]

    def apply(self, moves):
        self.scores, self.over = [int(moves[seat]) + self.bonus for seat in (0, 1)], True
""",
    "engine/words.py": 'VIEW = "pick one"\n',
    "bonus.json": "0",
    "maps/high.txt": "7 8 9",
    "maps/low.txt": "1 2 3",
}
FIRST = """import sys
for line in sys.stdin:
    word, *rest = line.split()
    if word == "option":
        print("told", *rest, flush=True)
    elif word == "start":
        print("ready", flush=True)
    elif word == "legal":
        move = rest[0]
    elif word == "go":
        print("move", move, flush=True)
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def picks(folder, more=None):
    return write(folder, FILES | {"bots/first.py": FIRST} | (more or {}))


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
