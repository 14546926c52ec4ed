"""Plays Remainder through `arena.bot`, with all that its view holds in a comment."""

from pathlib import Path

from arena.bot import run


def choose(view):
    view.memory["turn"] = view.memory.get("turn", 0) + 1
    print("chatter")
    move = max(view.legal, key=lambda divisor: view.number("target") % int(divisor))
    seen = view.game, view.seat, view.players, view.seed, view.time, view.clock, view.memory, len(view.lines)
    found = view.numbers("scores"), view.words("option", "target"), view.every("played")
    return f"{move} {Path('motto.txt').read_text()} {seen} {found}"


run(choose)
