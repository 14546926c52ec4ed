"""Simultaneous perturbation stochastic approximation (SPSA), which knows nothing of games.

Each step moves every parameter up or down at random to make two variants, and is told by how much one led the other.
The values then move a little towards the winner. All is measured in shares of a parameter's range, and the lead in
its own standard deviations, so no rate needs to be chosen.
"""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from arena.authoring.tuning.parameters import Parameter, Values

PERTURBATION = 0.2
"""How far a variant lies from the current values. It is up to half as far near the end of a range."""
_RATE = 0.5
"""The first move, times the square root of the number of steps. So noise carries a value as far in any budget."""
_SLOWING = 2
"""The last move is a third of the first."""
_PRIOR_STEPS, _PRIOR_SQUARE = 4, 0.5
_MAX_AHEAD = 2048
_PATH_POINTS = 200


class Variants(NamedTuple):
    """The two sets of values that a step plays. `signs` says which way `plus` was moved."""

    plus: Values
    minus: Values
    signs: tuple[int, ...]


class Spsa:
    """A search of `steps` steps, of which `done` have their result.

    `planned` has the variants of the next steps, by number. They are fixed a set number of steps `ahead`, so that
    many can be played at once and the search still depends only on the seed and the results.
    """

    def __init__(self, parameters: Sequence[Parameter], steps: int, seed: int) -> None:
        self.parameters, self.steps = parameters, steps
        self.ahead = min(max(2, steps // 32, min(16, steps // 6)), _MAX_AHEAD)
        self.done = 0
        self.planned: dict[int, Variants] = {}
        self._chance = random.Random(f"tuning {seed}")
        self._shares = [one.share(one.start) for one in parameters]
        self._sums = [0.0] * len(parameters)
        self._squares = _PRIOR_STEPS * _PRIOR_SQUARE
        self._moved = False
        self.path: list[tuple[int, tuple[float, ...]]] = [(0, tuple(self._shares))]
        """After some of the steps, how many were done and each value as a share of its range."""
        for step in range(min(self.ahead, steps)):
            self._plan(step)

    def update(self, lead: float) -> None:
        """Finish the next step. `lead` is how much better `plus` did than `minus`, from -1 to 1."""
        signs = self.planned.pop(self.done).signs
        self._squares += lead * lead
        deviation = math.sqrt(self._squares / (self.done + 1 + _PRIOR_STEPS))
        move = _RATE / math.sqrt(self.steps) / (1 + _SLOWING * self.done / self.steps) * lead / deviation
        self._shares = [min(max(share + move * sign, 0), 1) for share, sign in zip(self._shares, signs, strict=True)]
        self._moved |= bool(lead)
        if self.done >= self.steps // 2:
            self._sums = [total + share for total, share in zip(self._sums, self._shares, strict=True)]
        if self.done + self.ahead < self.steps:
            self._plan(self.done + self.ahead)
        self.done += 1
        if self.done % math.ceil(self.steps / _PATH_POINTS) == 0 or self.done == self.steps:
            self.path.append((self.done, tuple(self._shares)))

    @property
    def best(self) -> Values:
        """The best values so far: in the second half of the search, the mean over that half."""
        if not self._moved:
            return tuple(one.start for one in self.parameters)
        averaged = self.done - self.steps // 2
        shares = [total / averaged for total in self._sums] if averaged > 0 else self._shares
        return tuple(one.value(share) for one, share in zip(self.parameters, shares, strict=True))

    def _plan(self, step: int) -> None:
        plus, minus, signs = [], [], []
        for one, share in zip(self.parameters, self._shares, strict=True):
            # Rounding by chance lets a whole parameter feel a move of less than one.
            sign, rounding = 1 if self._chance.random() < 0.5 else -1, self._chance.random()
            size = max(min(PERTURBATION, share, 1 - share), PERTURBATION / 2, 0.5 / one.width if one.whole else 0)
            plus.append(one.value(share + sign * size, rounding))
            minus.append(one.value(share - sign * size, rounding))
            signs.append(sign)
        self.planned[step] = Variants(tuple(plus), tuple(minus), tuple(signs))
