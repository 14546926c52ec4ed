"""Plays a word that is never legal."""

import sys

for line in sys.stdin:
    if line.startswith("start"):
        print("ready")
    elif line.startswith("go"):
        print("move PRIVATE-WORD")
