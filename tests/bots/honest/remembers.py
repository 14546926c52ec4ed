"""Comments each move with its process, its games so far, and what it finds in its scratch folder."""

import os
import sys
from pathlib import Path

games = 0


for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        games += 1
        found = os.listdir(os.environ["TMPDIR"])
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        print("move", moves[0], os.getpid(), games, *found, flush=True)
    elif word == "end":
        Path(os.environ["TMPDIR"], "note").write_text("for the next game")
