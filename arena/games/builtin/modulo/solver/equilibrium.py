"""Solves Modulo for expected margin, backwards from the last round, with one linear program for each position."""

from functools import cache
from typing import NamedTuple

import numpy as np

from arena.games.builtin.modulo.solver.position import (
    MARGINS,
    NO_JOKER,
    PLAIN_HANDS,
    READY,
    Position,
    SubmissionInfo,
    Vector,
    following,
)
from arena.games.solver import OverBudget, Progress, silent

MAX_ROUNDS_LEFT = 10
"""In a position where chasing the Joker can pay. It also bounds the recursion."""

TOLERANCE = 1e-7


class Play(NamedTuple):
    """A position's value, and each player's chance of each hand that they may lay."""

    value: float
    mine: Vector
    theirs: Vector


def solve_matrix(margins: Vector) -> Play:
    """The equilibrium of the zero-sum game in which one player picks a row and the other a column."""
    from scipy.optimize import linprog

    rows, columns = margins.shape
    # The unknowns are each row's chance and the value, which no column may hold them under.
    result = linprog(
        c=np.append(np.zeros(rows), -1),
        A_ub=np.column_stack([-margins.T, np.ones(columns)]),
        b_ub=np.zeros(columns),
        A_eq=np.append(np.ones(rows), 0)[None],
        b_eq=[1],
        bounds=[*[(0, None)] * rows, (None, None)],
    )
    assert result.x is not None, f"every matrix game has a solution, but: {result.message}"
    return Play(float(result.x[-1]), _chances(result.x[:-1]), _chances(-result.ineqlin.marginals))


def _chances(solved: Vector) -> Vector:
    kept = np.where(solved > TOLERANCE, solved, 0)
    chances: Vector = kept / kept.sum()
    return chances


@cache
def plain_mix() -> Vector:
    """The equilibrium of one round with no Joker."""
    return solve_matrix(MARGINS[: len(PLAIN_HANDS), : len(PLAIN_HANDS)]).mine


@cache
def against_plain_mix() -> Vector:
    """What each hand gains in one round."""
    return MARGINS[:, : len(PLAIN_HANDS)] @ plain_mix()


@cache
def temptation(holding: SubmissionInfo, left: int) -> float:
    """The most that can be gained against a player who keeps to the plain mix until the end."""
    return float(_plain_worths(holding, left).max()) if left else 0.0


def _plain_worths(holding: SubmissionInfo, left: int) -> Vector:
    # Waiting gains nothing against the plain mix, and a chase is over in nine rounds, even at one new card in each.
    later = [temptation(next_holding, min(left - 1, 9)) for next_holding in following(holding, left)]
    return np.add(against_plain_mix()[: len(later)], later, dtype=np.float64)


def is_settled(position: Position) -> bool:
    """Whether the plain mix, kept until the end, is an equilibrium, since neither player gains by leaving it."""
    return max(temptation(position.mine, position.left), temptation(position.theirs, position.left)) < TOLERANCE


class Equilibrium:
    """Perfect play in any position. Past `budget` linear programs, it raises OverBudget and keeps what it has."""

    def __init__(self, progress: Progress = silent) -> None:
        self.solved = 0
        self.budget = float("inf")
        self._progress = progress
        self._plays: dict[Position, Play] = {}

    def play(self, position: Position) -> Play:
        if is_settled(position):
            return Play(0.0, plain_mix(), plain_mix())
        if position.mine > position.theirs:
            value, theirs, mine = self.play(position.turned)
            return Play(-value, mine, theirs)
        if position not in self._plays:
            margins = self._margins(position)
            if self.solved >= self.budget:
                raise OverBudget
            self.solved += 1
            self._progress(f"{self.solved:,} linear programs")
            self._plays[position] = solve_matrix(margins)
        return self._plays[position]

    def worths(self, position: Position) -> Vector:
        """The expected margin of each hand against the other player's equilibrium, with the best play after it."""
        if is_settled(position):
            return _plain_worths(position.mine, position.left)
        return self._margins(position) @ self.play(position).theirs

    def _margins(self, position: Position) -> Vector:
        """For each pair of hands, the margin of this round and the value of the rest."""
        left = position.left
        if left > MAX_ROUNDS_LEFT:
            raise OverBudget
        mine, rows = np.unique(following(position.mine, left), return_inverse=True)
        theirs, columns = np.unique(following(position.theirs, left), return_inverse=True)
        values = np.array([[self.play(Position(left - 1, a, b)).value for b in theirs.tolist()] for a in mine.tolist()])
        margins: Vector = MARGINS[: len(rows), : len(columns)] + values[np.ix_(rows, columns)]
        return margins


def joker_in_one_round() -> float:
    """The value of a last round for the only player who holds the Joker."""
    return Equilibrium().play(Position(1, READY, NO_JOKER)).value
