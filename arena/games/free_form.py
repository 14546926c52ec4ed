"""Tells whether a game has free-form moves, for which `builtin:random` is another file."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from arena.games.chance import Chance
from arena.games.interface import Game, State
from arena.games.settings import default_settings, draw_options

_MAX_STEPS = 2000
_VALUE_HOLDERS = (ast.Return, ast.Assign, ast.IfExp, ast.BoolOp, ast.BinOp)


def has_free_form_moves(game: Game) -> bool:
    """Whether `legal` may give None.

    The methods alone do not tell: a game of the first release may have a `parse` and a `sample` for its own use, and
    its `builtin:random` must keep its version. So `legal` must also name None as a value, or give it in play.
    """
    if not any(map(_has_methods, _subclasses(State))):
        return False
    with suppress(Exception):  # A game that cannot start says why when it is played.
        chance = Chance(0)
        state = game.start(draw_options(game, default_settings(game), 1, chance), game.seats[0], chance)
        kind = type(getattr(state, "inner", state))
        return _has_methods(kind) and (_names_none(kind) or _gives_none(state, chance))
    return False


def _subclasses(kind: type[Any]) -> Iterator[type[State]]:
    direct: list[type[State]] = kind.__subclasses__()
    return chain(direct, *map(_subclasses, direct))


def _has_methods(kind: type[State]) -> bool:
    return not kind.__module__.startswith("arena.") and all(_has_method(kind, name) for name in ("parse", "sample"))


def _has_method(kind: type[State], name: str) -> bool:
    """Whether it has its own method of this name that takes a seat and one more argument."""
    member = inspect.getattr_static(kind, name)
    arguments = 2 if isinstance(member, staticmethod | classmethod) else 3
    try:
        inspect.signature(getattr(kind, name)).bind(*[None] * arguments)
    except (TypeError, ValueError):
        return False
    return member is not getattr(State, name)


def _names_none(kind: type[State]) -> bool:
    """Whether `legal` has a None that it may give. One in `cell is None` or `cells.count(None)` is not."""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(kind.legal)))
    except (OSError, TypeError, SyntaxError):
        return False
    holders = (node for node in ast.walk(tree) if isinstance(node, _VALUE_HOLDERS))
    parts = (part for node in holders for part in ast.iter_child_nodes(node))
    return any(isinstance(part, ast.Constant) and part.value is None for part in parts)


def _gives_none(state: State, chance: Chance) -> bool:
    for _ in range(_MAX_STEPS):
        offers = {seat: state.legal(seat) for seat in state.to_move()}
        moves = {seat: chance.choice(legal) for seat, legal in offers.items() if legal is not None}
        if not offers or len(moves) < len(offers):
            return bool(offers)
        state.apply(moves)
    return False
