"""Plays `take` in a dilemma whose turns are at most its argument, and `share` in a longer one."""

import sys

turns = 0
for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready")
    elif word == "turns":
        turns = max(turns, int(rest[0]))
    elif word == "go":
        print("move", "take" if turns <= int(sys.argv[1]) else "share")
