"""Win, stay; lose, shift: it cooperates unless the last two moves differed."""

from arena.bot import run


def choose(view):
    return "defect" if len({move for _, move in view.every("played")}) == 2 else "cooperate"


run(choose)
