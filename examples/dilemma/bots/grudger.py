"""Cooperates until the other player defects once, and never again after that."""

from arena.bot import run


def choose(view):
    if ["defect"] in view.every("played", 1 - view.seat):
        view.memory["wronged"] = True
    return "defect" if view.memory.get("wronged") else "cooperate"


run(choose)
