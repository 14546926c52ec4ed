"""A position of Modulo for the solver: hands without order, and the cards that each player needs for the Joker.

If one player lays a hand in a random order, the other's order does not matter. So there is an equilibrium in which
both do.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from arena.games.builtin.modulo.rules import CARDS, JOKER, Cards, score_place

FloatArray: TypeAlias = NDArray[np.float64]
MissingCards: TypeAlias = int
"""The cards that a player must still lay to earn the Joker, with a bit for each; or else NO_JOKER."""

JOKER_READY: MissingCards = 0
"""No card is missing: the player holds the Joker."""
ALL_MISSING: MissingCards = (1 << len(CARDS)) - 1
NO_JOKER: MissingCards = ALL_MISSING + 1
"""The mark of a player whose Joker is spent, or cannot be earned in time to be played."""

HANDS_WITHOUT_JOKER = list(combinations(CARDS, 3))
HANDS: list[Cards] = [*HANDS_WITHOUT_JOKER, *((*pair, JOKER) for pair in combinations(CARDS, 2))]
"""Every set of three cards, those with the Joker last. The solver names a hand by its index here."""


def _margins() -> FloatArray:
    cards = [*CARDS, JOKER]
    points = np.array([[score_place(mine, theirs)[0] for theirs in cards] for mine in cards])
    holds = np.array([[card in hand for card in cards] for hand in HANDS], dtype=float)
    # Any two cards meet one time in three.
    return np.asarray(holds @ (points - points.T) @ holds.T / 3)


MARGINS = _margins()
"""The expected margin of each hand (the row) against each other hand (the column) in one round."""


class ModuloPosition(NamedTuple):
    """The start of a round, as one player sees it. `rounds_left` includes that round."""

    rounds_left: int
    mine: MissingCards
    theirs: MissingCards

    @classmethod
    def start(cls, rounds: int) -> "ModuloPosition":
        return cls(rounds, unless_too_late(ALL_MISSING, rounds), unless_too_late(ALL_MISSING, rounds))

    @property
    def swapped(self) -> "ModuloPosition":
        """The same position, as the other player sees it."""
        return ModuloPosition(self.rounds_left, self.theirs, self.mine)

    def after(self, my_hand: int, their_hand: int) -> "ModuloPosition":
        """The position after a round with these hands, given as indexes in HANDS."""
        return ModuloPosition(
            self.rounds_left - 1,
            next_missing(self.mine, self.rounds_left)[my_hand],
            next_missing(self.theirs, self.rounds_left)[their_hand],
        )


def unless_too_late(missing: MissingCards, rounds_left: int) -> MissingCards:
    """Return `missing`, or NO_JOKER if the rounds left are too few to earn the Joker and then play it."""
    return missing if missing.bit_count() <= 3 * (rounds_left - 1) else NO_JOKER


def next_missing(missing: MissingCards, rounds_left: int) -> tuple[MissingCards, ...]:
    """The missing cards after this round, for each hand that may be laid. Those hands are the first of HANDS."""
    # With four rounds still to come, there is time for any missing cards.
    return _next_missing(missing, min(rounds_left - 1, 4))


@cache
def _next_missing(missing: MissingCards, rounds_left: int) -> tuple[MissingCards, ...]:
    def after(hand: Cards) -> MissingCards:
        return unless_too_late(missing & ~sum(1 << CARDS.index(card) for card in hand), rounds_left)

    hands = HANDS if missing == JOKER_READY else HANDS_WITHOUT_JOKER
    return tuple(NO_JOKER if JOKER in hand else after(hand) for hand in hands)
