"""Plays at random from the protocol's seed. Its arguments only make another version of it."""

import random
import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "seed":
        random.seed(int(rest[0]))
    elif word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        print("move", random.choice(moves), flush=True)
