"""Plays a game with free-form moves: the referee's example, or else a legal move at random."""

import random
import sys

for line in sys.stdin:
    word, _, rest = line.rstrip("\n").partition(" ")
    if word == "seed":  # With the referee's seed, the same game gets the same moves.
        random.seed(int(rest))
    elif word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest.split()
    elif word == "example":
        moves = [rest]
    elif word == "go":
        print("move", random.choice(moves), flush=True)
