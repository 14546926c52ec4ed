"""Tries the Python statements in its argument before it plays, and tells on standard error how that went."""

import sys

try:
    exec(sys.argv[1], {})
except OSError as error:
    print("refused", error, file=sys.stderr)
else:
    print("done", file=sys.stderr)

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        print("move", moves[0], flush=True)
