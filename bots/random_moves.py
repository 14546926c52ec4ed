"""Plays any game by picking a legal move at random."""

import random
import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "seed":  # With the referee's seed, the same game gets the same moves.
        random.seed(int(rest[0]))
    elif word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        print("move", random.choice(moves), flush=True)
