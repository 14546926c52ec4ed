"""Takes the step after which it is the nearest rider to the most cells."""

import random

from arena.bot import run

STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def around(cells):
    return {(x + right, y + down) for x, y in cells for right, down in STEPS.values()}


def territory(cell, rivals, free):
    if cell not in free:
        return -1
    mine, theirs, count = {cell}, around(rivals) & free, 0
    while mine := mine - theirs:
        count += len(mine)
        free = free - mine - theirs
        mine, theirs = around(mine) & free, around(theirs) & free
    return count


def choose(view):
    free = {(x, y) for y, (row,) in enumerate(view.every("row")) for x, mark in enumerate(row) if mark == "."}
    heads = {int(seat): (int(x), int(y)) for seat, x, y in view.every("head")}
    x, y = heads.pop(view.seat)
    worth = {move: territory((x + right, y + down), heads.values(), free) for move, (right, down) in STEPS.items()}
    return random.choice([move for move in worth if worth[move] == max(worth.values())])


run(choose)
