"""Solves Modulo for expected margin, backwards from the last round, with one linear program for each position.

A mix is a mixed strategy: the probability of each hand. Where none is named, "the mix" is the one-round mix.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from arena.games.builtin.modulo.solver.position import (
    HANDS_WITHOUT_JOKER,
    MARGINS,
    FloatArray,
    MissingCards,
    ModuloPosition,
    next_missing,
)
from arena.games.solver import OverBudget, Progress, no_progress

MAX_ROUNDS_LEFT = 10
"""The most rounds left in a position where trying to earn the Joker can pay. It also bounds the recursion."""

TOLERANCE = 1e-7


class Equilibrium(NamedTuple):
    """A position's value, and each player's mix of the hands that they may lay."""

    value: float
    mine: FloatArray
    theirs: FloatArray


def solve_matrix(margins: FloatArray) -> Equilibrium:
    """The equilibrium of the zero-sum game in which one player picks a row and the other a column."""
    from scipy.optimize import linprog

    rows, columns = margins.shape
    # The unknowns are each row's probability and the value. Against every column, the rows must gain at least that.
    result = linprog(
        c=np.append(np.zeros(rows), -1),
        A_ub=np.column_stack([-margins.T, np.ones(columns)]),
        b_ub=np.zeros(columns),
        A_eq=np.append(np.ones(rows), 0)[None],
        b_eq=[1],
        bounds=[*[(0, None)] * rows, (None, None)],
    )
    assert result.x is not None, f"every matrix game has a solution, but: {result.message}"
    return Equilibrium(float(result.x[-1]), _probabilities(result.x[:-1]), _probabilities(-result.ineqlin.marginals))


def _probabilities(solved: FloatArray) -> FloatArray:
    """Turn a linear program's answer into probabilities, without its rounding errors."""
    kept = np.where(solved > TOLERANCE, solved, 0)
    return np.asarray(kept / kept.sum())


@cache
def one_round_mix() -> FloatArray:
    """The equilibrium of one round with no Joker."""
    return solve_matrix(MARGINS[: len(HANDS_WITHOUT_JOKER), : len(HANDS_WITHOUT_JOKER)]).mine


@cache
def hand_gains_against_mix() -> FloatArray:
    """What each hand is expected to gain in one round against the one-round mix."""
    return MARGINS[:, : len(HANDS_WITHOUT_JOKER)] @ one_round_mix()


@cache
def best_gain_against_mix(missing: MissingCards, rounds_left: int) -> float:
    """The most that a player with `missing` can gain against one who keeps to the one-round mix until the end."""
    return float(_hand_values_against_mix(missing, rounds_left).max()) if rounds_left else 0.0


def _hand_values_against_mix(missing: MissingCards, rounds_left: int) -> FloatArray:
    """The expected margin of each hand against the one-round mix, with the best play after it."""
    # Waiting gains nothing against the mix, and nine rounds earn and play the Joker, even at one new card in each.
    later = [best_gain_against_mix(after, min(rounds_left - 1, 9)) for after in next_missing(missing, rounds_left)]
    return np.add(hand_gains_against_mix()[: len(later)], later, dtype=np.float64)


def mix_is_equilibrium(position: ModuloPosition) -> bool:
    """Whether the one-round mix, kept until the end, is an equilibrium: neither player gains by leaving it."""
    rounds_left, mine, theirs = position
    return max(best_gain_against_mix(mine, rounds_left), best_gain_against_mix(theirs, rounds_left)) < TOLERANCE


class EquilibriumFinder:
    """Finds the equilibrium of any position, and remembers it.

    Once it has solved `budget` linear programs it raises OverBudget, and keeps what it has found.
    """

    def __init__(self, progress: Progress = no_progress) -> None:
        self.solved = 0
        self.budget = float("inf")
        self._progress = progress
        self._found: dict[ModuloPosition, Equilibrium] = {}

    def find(self, position: ModuloPosition) -> Equilibrium:
        if mix_is_equilibrium(position):
            return Equilibrium(0.0, one_round_mix(), one_round_mix())
        if position.mine > position.theirs:
            value, theirs, mine = self.find(position.swapped)
            return Equilibrium(-value, mine, theirs)
        if position not in self._found:
            margins = self._margins(position)
            if self.solved >= self.budget:
                raise OverBudget
            self.solved += 1
            self._progress(f"{self.solved:,} linear programs")
            self._found[position] = solve_matrix(margins)
        return self._found[position]

    def hand_values(self, position: ModuloPosition) -> FloatArray:
        """The expected margin of each hand against the other player's equilibrium, with the best play after it."""
        if mix_is_equilibrium(position):
            return _hand_values_against_mix(position.mine, position.rounds_left)
        return self._margins(position) @ self.find(position).theirs

    def _margins(self, position: ModuloPosition) -> FloatArray:
        """For each pair of hands, the margin of this round and the value of the rest."""
        rounds_left = position.rounds_left
        if rounds_left > MAX_ROUNDS_LEFT:
            raise OverBudget
        mine, rows = np.unique(next_missing(position.mine, rounds_left), return_inverse=True)
        theirs, columns = np.unique(next_missing(position.theirs, rounds_left), return_inverse=True)
        values = np.array(
            [[self.find(ModuloPosition(rounds_left - 1, a, b)).value for b in theirs.tolist()] for a in mine.tolist()]
        )
        return np.asarray(MARGINS[: len(rows), : len(columns)] + values[np.ix_(rows, columns)])
