"""Plays any game by a hash of its seed, its arguments and the turn. With `cheat`, its second move is illegal."""

import sys
import time
from zlib import crc32

for line in sys.stdin:
    word, *rest = line.split()
    if word == "seed":
        seed, turn = rest[0], 0
    elif word == "limit" and rest == ["startup", "59000"]:
        # Under this limit alone it is slow, so that a recording can stop a run between two games.
        time.sleep(0.7)
    elif word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "example":
        moves = [" ".join(rest)]
    elif word == "go":
        turn += 1
        move = moves[crc32(f"{seed} {sys.argv[1:]} {turn}".encode()) % len(moves)]
        print("move", "nonsense" if "cheat" in sys.argv and turn == 2 else move, flush=True)
