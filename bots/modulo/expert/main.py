"""Plays Modulo's equilibrium, from a table.

The one-round mix, which the table gives for every position that it does not list, cannot be beaten in a game of
any length, since the Joker costs more than it wins. The other lines make an opponent pay for chasing it anyway.
"""

import os
import random
import sys

TABLE = os.path.join(os.path.dirname(__file__), "table.txt")


def holding(used, joker, left):
    """As the table spells it: the cards lacking for the Joker, `J` for the Joker, `-` for no hope of it."""
    lacking = "".join(card for card in "23456789" if card not in used)
    if joker == "spent" or len(lacking) > 3 * (left - 1):
        return "-"
    return lacking or "J"


def look_up(table, position):
    """The chance of each hand, such as `2,3,7`."""
    rest = table.partition(f"\n{position}: ")[2] or table.partition("\notherwise: ")[2]
    entries = (entry.split("=") for entry in rest[: rest.index("\n")].split())
    return {hand: float(chance) for hand, chance in entries}


def draw_move(mix):
    [hand] = random.choices(list(mix), list(mix.values()))
    return ",".join(random.sample(hand.split(","), 3))


def main():
    with open(TABLE, encoding="ascii") as file:
        table = file.read()
    used, joker = {}, {}
    for line in sys.stdin:
        word, *rest = line.split()
        if word == "seat":
            seat = int(rest[0])
        elif word == "seed":
            random.seed(int(rest[0]))
        elif word == "option" and rest[0] == "rounds":
            rounds = int(rest[1])
        elif word == "start":
            print("ready", flush=True)
        elif word == "round":
            left = rounds - int(rest[0]) + 1
        elif word == "used":
            used[int(rest[0])] = rest[1:]
        elif word == "joker":
            joker[int(rest[0])] = rest[1]
        elif word == "go":
            mine, theirs = (holding(used[player], joker[player], left) for player in (seat, 1 - seat))
            print("move", draw_move(look_up(table, f"{left} {mine} {theirs}")), flush=True)


if __name__ == "__main__":
    main()
