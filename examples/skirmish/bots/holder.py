"""Shares its units among the flags. A unit stays on its flag, and hits any enemy beside it."""

import random

from arena.bot import run

STEPS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}


def distance(cell, goals):
    return min(abs(cell[0] - x) + abs(cell[1] - y) for x, y in goals)


def choose(view):
    units = {name: (int(x), int(y)) for name, x, y, _ in view.every("unit")}
    enemies = {(int(x), int(y)) for x, y, _ in view.every("enemy")}
    flags = [(int(x), int(y)) for x, y in view.every("flag")]
    taken, orders = set(units.values()), []
    for name, (x, y) in units.items():
        cells = {way: (x + right, y + down) for way, (right, down) in STEPS.items()}
        free = {way: cell for way, cell in cells.items() if cell not in taken}
        if hits := [way for way, cell in cells.items() if cell in enemies]:
            orders.append(f"{name}:{hits[0]}")
        elif free and (x, y) not in flags:
            goal = flags[int(name) % len(flags)]
            way = min(free, key=lambda way: distance(free[way], [goal]) + 3 * random.random())
            orders.append(f"{name}:{way}")
            taken.add(free[way])
    return " ".join(orders)


run(choose)
