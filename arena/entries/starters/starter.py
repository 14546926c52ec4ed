# A bot for $GAME. It plays at random: put your own ideas in choose().
#
# $LINES

import random
import sys

params: dict[str, str] = {}  # this bot's `params`: float(params.get("depth", 3))


def choose(legal: list[str], lines: list[list[str]], seat: int) -> str:
    """Return one move of `legal`. With free-form moves, it holds one example, and you may return any move.

    `lines` holds the words of each line that came since your last move.
    """
    return random.choice(legal)


lines: list[list[str]] = []
for line in sys.stdin:
    word, *rest = line.split()
    lines.append([word, *rest])
    if word == "seat":
        seat = int(rest[0])
    elif word == "seed":
        random.seed(int(rest[0]))  # so that a game can be played again, move for move
    elif word == "param" and rest:
        params[rest[0]] = " ".join(rest[1:])
    elif word == "start":
        print("ready", flush=True)
    elif word == "legal":
        legal = rest
    elif word == "example":
        legal = [line.strip().partition(" ")[2]]
    elif word == "go":
        print("move", choose(legal, lines, seat), flush=True)
        lines = []
