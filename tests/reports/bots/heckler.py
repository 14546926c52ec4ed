"""Plays the first legal move with a comment made of markup, and writes debug output."""

import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready")
    elif word == "legal":
        moves = rest
    elif word == "go":
        print("PRIVATE-DEBUG-OUTPUT", file=sys.stderr)
        print("move", moves[-1], "</script><!--<script><img src=x onerror=alert(1)>")
