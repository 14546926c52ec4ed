"""Plays Remainder by taking the largest remainder on offer, with no thought for the reply."""

import random
import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "seed":
        random.seed(int(rest[0]))
    elif word == "start":
        print("ready", flush=True)
    elif word == "target":
        target = int(rest[0])
    elif word == "legal":
        divisors = [int(move) for move in rest]
    elif word == "go":
        most = max(target % divisor for divisor in divisors)
        best = [divisor for divisor in divisors if target % divisor == most]
        print("move", random.choice(best), flush=True)
