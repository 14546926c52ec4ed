"""Writes each answer a few letters at a time."""

import sys
import time


def dribble(*pieces):
    for piece in pieces:
        print(piece, end="", flush=True)
        time.sleep(0.002)


for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        dribble("re", "ady", "\n")
    elif word == "legal":
        moves = rest
    elif word == "go":
        dribble("mo", "ve ", *moves[0], "\n")
