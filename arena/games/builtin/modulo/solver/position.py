"""Modulo as the solver sees it: hands without order, and what each player still lacks for the Joker.

A player who shuffles a hand over the three places makes the other's order count for nothing, so there is an
equilibrium in which both do.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from arena.games.builtin.modulo.rules import CARDS, JOKER, Cards, score_place

Vector: TypeAlias = NDArray[np.float64]
SubmissionInfo: TypeAlias = int
"""A bit for each card that a player has yet to lay, or else NO_JOKER."""

READY: SubmissionInfo = 0
NOTHING_LAID: SubmissionInfo = (1 << len(CARDS)) - 1
NO_JOKER: SubmissionInfo = NOTHING_LAID + 1
"""The Joker is spent, or can no longer be earned in time to be played."""

PLAIN_HANDS = list(combinations(CARDS, 3))
HANDS: list[Cards] = [*PLAIN_HANDS, *((*pair, JOKER) for pair in combinations(CARDS, 2))]


def _margins() -> Vector:
    cards = [*CARDS, JOKER]
    points = np.array([[score_place(mine, theirs)[0] for theirs in cards] for mine in cards])
    holds = np.array([[card in hand for card in cards] for hand in HANDS], dtype=float)
    # Any two cards meet one time in three.
    margins: Vector = holds @ (points - points.T) @ holds.T / 3
    return margins


MARGINS = _margins()
"""What each hand is expected to gain against each other hand."""


class Position(NamedTuple):
    """The start of a round, as one player sees it. `left` counts that round too."""

    left: int
    mine: SubmissionInfo
    theirs: SubmissionInfo

    @classmethod
    def start(cls, rounds: int) -> "Position":
        return cls(rounds, in_time(NOTHING_LAID, rounds), in_time(NOTHING_LAID, rounds))

    @property
    def turned(self) -> "Position":
        """As the other player sees it."""
        return Position(self.left, self.theirs, self.mine)

    def after(self, my_hand: int, their_hand: int) -> "Position":
        """Hands are given by their places in HANDS."""
        return Position(
            self.left - 1, following(self.mine, self.left)[my_hand], following(self.theirs, self.left)[their_hand]
        )


def in_time(holding: SubmissionInfo, left: int) -> SubmissionInfo:
    """`holding`, if it can still come to a Joker that is played within `left` rounds."""
    return holding if holding.bit_count() <= 3 * (left - 1) else NO_JOKER


def following(holding: SubmissionInfo, left: int) -> tuple[SubmissionInfo, ...]:
    """The next round's holding, for each hand that may be laid. Those hands are the first of HANDS."""
    # With four rounds still to come, any holding is in time.
    return _following(holding, min(left - 1, 4))


@cache
def _following(holding: SubmissionInfo, left: int) -> tuple[SubmissionInfo, ...]:
    return tuple(
        NO_JOKER if JOKER in hand else in_time(holding & ~sum(1 << CARDS.index(card) for card in hand), left)
        for hand in (HANDS if holding == READY else PLAIN_HANDS)
    )


def spelled(holding: SubmissionInfo) -> str:
    """`456` for the cards that are lacking, `J` for a Joker in hand, and `-` for no hope of one."""
    if holding == NO_JOKER:
        return "-"
    return "".join(str(card) for place, card in enumerate(CARDS) if holding >> place & 1) or "J"
