"""The exact best reply to a strategy, found by trying every hand in every position. It proves an equilibrium."""

from collections.abc import Callable
from functools import cache
from typing import TypeAlias

import numpy as np

from arena.games.builtin.modulo.solver.equilibrium import temptation
from arena.games.builtin.modulo.solver.position import MARGINS, Position, Vector, following

Strategy: TypeAlias = Callable[[Position], Vector | None]
"""The chance of each hand in a position, or None for the plain mix from there to the end."""


def best_reply(strategy: Strategy, start: Position) -> float:
    """The highest expected margin of an opponent who knows `strategy`, which is that of the player who sees `start`."""

    @cache
    def gain(position: Position) -> float:
        mix = strategy(position) if position.left else None
        if mix is None:
            return temptation(position.theirs, position.left)
        mine, theirs = following(position.mine, position.left), following(position.theirs, position.left)
        laid = np.flatnonzero(mix).tolist()
        later = {
            holding: sum(mix[hand] * gain(Position(position.left - 1, mine[hand], holding)) for hand in laid)
            for holding in set(theirs)
        }
        return float(np.max(MARGINS[: len(theirs), : len(mix)] @ mix + [later[holding] for holding in theirs]))

    return gain(start)
