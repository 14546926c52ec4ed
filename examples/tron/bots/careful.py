"""Takes any step that does not crash at once."""

import random

from arena.bot import run

STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def choose(view):
    free = {(x, y) for y, (row,) in enumerate(view.every("row")) for x, mark in enumerate(row) if mark == "."}
    x, y = view.numbers("head", view.seat)
    safe = [move for move, (right, down) in STEPS.items() if (x + right, y + down) in free]
    return random.choice(safe or view.legal)


run(choose)
