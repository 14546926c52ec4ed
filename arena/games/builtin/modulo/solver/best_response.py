"""Finds the exact best response to a strategy by trying every hand in every position, to prove an equilibrium."""

from collections.abc import Callable
from functools import cache
from typing import TypeAlias

import numpy as np

from arena.games.builtin.modulo.solver.equilibrium import best_gain_against_mix
from arena.games.builtin.modulo.solver.position import MARGINS, FloatArray, ModuloPosition, next_missing

Strategy: TypeAlias = Callable[[ModuloPosition], FloatArray | None]
"""A function that gives the mix for a position, or None for the one-round mix from there to the end."""


def best_response_value(strategy: Strategy, start: ModuloPosition) -> float:
    """The highest expected margin of an opponent who knows `strategy`. `start` is as the strategy's player sees it."""

    @cache
    def gain(position: ModuloPosition) -> float:
        rounds_left = position.rounds_left
        mix = strategy(position) if rounds_left else None
        if mix is None:
            return best_gain_against_mix(position.theirs, rounds_left)
        mine, theirs = next_missing(position.mine, rounds_left), next_missing(position.theirs, rounds_left)
        laid = np.flatnonzero(mix).tolist()
        later = {
            missing: sum(mix[hand] * gain(ModuloPosition(rounds_left - 1, mine[hand], missing)) for hand in laid)
            for missing in set(theirs)
        }
        return float(np.max(MARGINS[: len(theirs), : len(mix)] @ mix + [later[missing] for missing in theirs]))

    return gain(start)
