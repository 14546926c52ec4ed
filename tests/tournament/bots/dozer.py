"""Plays its last legal move, but in a game whose target is 77 it first sleeps for a minute."""

import sys
import time

for line in sys.stdin:
    word, *rest = line.split()
    if line == "option target 77\n":
        drowsy = True
    elif word == "arena":
        drowsy = False
    elif word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        time.sleep(60 * drowsy)
        print("move", moves[-1], flush=True)
