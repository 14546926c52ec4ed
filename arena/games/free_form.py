"""Tells whether a game has free-form moves, for which `builtin:random` is another file."""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from arena.games.chance import Chance
from arena.games.interface import Game, State
from arena.games.settings import default_settings, draw_options

_MAX_STEPS = 2000


def has_free_form_moves(game: Game) -> bool:
    """Whether `legal` may give None.

    The methods alone do not tell: a game of the first release may have a `parse` and a `sample` for its own use, and
    its `builtin:random` must keep its version. So `legal` must also speak of None, or give it in a random game.
    """
    if not any(map(_has_methods, _subclasses(State))):
        return False
    with suppress(Exception):  # A game that cannot start says why when it is played.
        chance = Chance(0)
        state = game.start(draw_options(game, default_settings(game), 1, chance), game.seats[0], chance)
        kind = type(getattr(state, "inner", state))
        return _has_methods(kind) and (_mentions_none(kind) or _gives_none(state, chance))
    return False


def _subclasses(kind: type[Any]) -> Iterator[type[State]]:
    direct: list[type[State]] = kind.__subclasses__()
    return chain(direct, *map(_subclasses, direct))


def _has_methods(kind: type[State]) -> bool:
    return (
        not kind.__module__.startswith("arena.") and kind.parse is not State.parse and kind.sample is not State.sample
    )


def _mentions_none(kind: type[State]) -> bool:
    try:
        return "None" in inspect.getsource(kind.legal)
    except (OSError, TypeError):
        return False


def _gives_none(state: State, chance: Chance) -> bool:
    for _ in range(_MAX_STEPS):
        offers = {seat: state.legal(seat) for seat in state.to_move()}
        moves = {seat: chance.choice(legal) for seat, legal in offers.items() if legal is not None}
        if not offers or len(moves) < len(offers):
            return bool(offers)
        state.apply(moves)
    return False
