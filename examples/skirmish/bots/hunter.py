"""Sends each unit at the nearest enemy in sight, or else towards the nearest flag."""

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
        if free:
            way = min(free, key=lambda way: distance(free[way], enemies or flags) + random.random())
            orders.append(f"{name}:{way}")
            taken |= {free[way]} - enemies
    return " ".join(orders)


run(choose)
