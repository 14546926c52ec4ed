"""Plays Modulo by laying the cards that would gain the most if the opponent laid at random."""

import random
import sys


def points(mine, theirs):
    """What my card scores against theirs."""
    if mine > theirs:
        return mine % theirs
    if mine < theirs and theirs % mine == 0:
        return theirs // mine
    return 0


def worth(card):
    """What a card scores, less what it gives away, against each of the cards 2 to 9."""
    return sum(points(card, other) - points(other, card) for other in range(2, 10))


for line in sys.stdin:
    word, *rest = line.split()
    if word == "seed":
        random.seed(int(rest[0]))
    elif word == "start":
        print("ready", flush=True)
    elif word == "legal":
        # The last legal move starts with the highest card in hand: 9, or the Joker.
        hand = [*range(2, 10), 11] if rest[-1].startswith("11") else [*range(2, 10)]
    elif word == "go":
        cards = sorted(hand, key=worth)[-3:]
        random.shuffle(cards)  # A fixed order would be easy to beat.
        print("move", ",".join(map(str, cards)), flush=True)
