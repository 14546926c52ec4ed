"""Uses NumPy, and tells what it draws unseeded."""

import random
import sys

import numpy as np

assert np.linalg.inv(np.eye(50)).trace() == 50
print(random.random(), np.random.random(), np.random.default_rng().random(), file=sys.stderr)


for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        print("move", moves[0], flush=True)
