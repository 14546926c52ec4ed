"""Plays TwoOrMore by remembering every tile it sees. It takes a token when it can, and otherwise explores."""

import random
import sys


def choose_flip(legal, seen, token, faceup, need):
    """A cell that leads to the token through remembered tiles; failing that, one that teaches something."""
    # For each number of remembered tiles and each sum that they can make, keep one cell of such a group.
    groups = {(0, 0): None}
    for cell in legal:
        if cell in seen:
            for count, total in list(groups):
                if count < need - len(faceup):
                    groups.setdefault((count + 1, total + seen[cell]), cell)
    for goal in (token, -token):
        cell = groups.get((need - len(faceup), goal - sum(faceup)))
        if cell:
            return cell
    unseen = [cell for cell in legal if cell not in seen]
    return random.choice(unseen or legal)


for line in sys.stdin:
    word, *rest = line.split()
    if word == "arena":  # A new game: with `reuse`, one process plays several.
        seen, state = {}, {}
    elif word == "seed":
        random.seed(int(rest[0]))
    elif word == "start":
        print("ready", flush=True)
    elif word in ("flipped", "returned"):
        cell, tile = rest[1:] if word == "flipped" else reversed(rest[1:])
        # A tile that turns up somewhere new was shifted, so its old cell is unknown again.
        seen = {other: value for other, value in seen.items() if value != int(tile)}
        seen[cell] = int(tile)
    elif word == "board":
        seen = {cell: tile for cell, tile in seen.items() if cell in rest}
    elif word != "go":
        state[word] = rest
    elif state["phase"] == ["flip"]:
        token, need, faceup = int(state["token"][0]), int(state["need"][0]), [int(tile) for tile in state["faceup"]]
        print("move", choose_flip(state["legal"], seen, token, faceup, need), flush=True)
    elif state["phase"] == ["return"]:
        print("move", random.choice(state["legal"]), flush=True)
    else:
        print("move done", flush=True)  # Shifts would hinder the others, but this bot keeps things simple.
