"""A plug-in's game as the rest of Arena sees it: every call is watched, and every answer checked."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any

from arena.games.adapters.plugin.bugs import bug, call, contract_error
from arena.games.adapters.plugin.state import CheckedState, call_for_list
from arena.games.chance import Chance
from arena.games.interface import MAX_SEATS, Game, State, parse_move
from arena.games.options import Option, Options, Typed
from arena.games.protocol_text import is_word
from arena.games.scene import Scene
from arena.games.scene_method import draws_scenes


class Plugin(Game):
    """A game from outside Arena, wrapped so that its bugs are caught.

    `version` changes whenever the rules may have. `source` is the code of a game that is one file.
    A solver and `view_files` are no part of the public interface, so they are not passed on.
    """

    def __init__(self, inner: Game, origin: str, version: str, source: bytes | None = None) -> None:
        if problem := call(origin, _description_problem, inner):
            raise bug(origin, problem)
        self.inner, self.version, self.source = inner, version, source
        self.name, self.summary, self.rules, self.primer = inner.name, inner.summary, inner.rules, inner.primer
        self.seats, self.hidden_deal, self.colours = inner.seats, inner.hidden_deal, inner.colours
        self.rank_by = inner.rank_by
        self.options = {name: _CheckedOption(inner.name, option) for name, option in inner.options.items()}
        self._draws_scenes = draws_scenes(inner)
        self._error = partial(contract_error, inner.name)

    def check(self, settings: Options, seats: int) -> None:
        call(self.name, self.inner.check, deepcopy(dict(settings)), seats, may_raise=ValueError)

    def start(self, options: Options, seats: int, chance: Chance) -> State:
        start = self.inner.start
        state = call(self.name, start, deepcopy(dict(options)), seats, chance if self.hidden_deal else _NoChance(0))
        if not isinstance(state, State):
            raise self._error(start, f"`start` must give a State, not {state!r}")
        return CheckedState(self.name, state, seats, start)

    def most_moves(self, options: Options, seats: int) -> int | None:
        most = call(self.name, self.inner.most_moves, deepcopy(dict(options)), seats)
        if not isinstance(most, int | None):
            raise self._error(self.inner.most_moves, f"`most_moves` must give a whole number, not {most!r}")
        return most

    def draw(self, state: CheckedState, viewer: int | None) -> Sequence[str]:
        return self._text(self.inner.draw, state.inner, viewer)

    def scene(self, state: CheckedState, viewer: int | None) -> Scene | None:
        scene = call(self.name, self.inner.scene, state.inner, viewer) if self._draws_scenes else None
        if not isinstance(scene, Scene | None):
            raise self._error(self.inner.scene, f"`scene` must give a Scene or None, not {scene!r}")
        return scene

    def narrate(self, state: CheckedState, viewer: int | None, since: int) -> Sequence[str]:
        return self._text(self.inner.narrate, state.inner, viewer, since)

    def glimpse(self, state: CheckedState) -> Sequence[str]:
        return self._text(self.inner.glimpse, state.inner)

    def ask(self, state: CheckedState, seat: int) -> str:
        return str(call(self.name, self.inner.ask, state.inner, seat))

    def read_move(self, state: CheckedState, seat: int, typed: str) -> str:
        move = call(self.name, self.inner.read_move, state.inner, seat, typed, may_raise=ValueError)
        if isinstance(move, str) and (legal := state.legal(seat)) is None:
            return parse_move(state, seat, move)
        if not isinstance(move, str) or move not in (legal or ()):
            raise self._error(self.inner.read_move, f"`read_move` gave {move!r}, which is not a legal move")
        return move

    def unseen(self, state: CheckedState, seat: int) -> bool:
        return bool(call(self.name, self.inner.unseen, state.inner, seat))

    def advise(self, state: CheckedState, seat: int) -> str | None:
        advice = call(self.name, self.inner.advise, state.inner, seat)
        return None if advice is None else str(advice)

    def _text(self, method: Callable[..., Any], *arguments: object) -> list[str]:
        lines = call_for_list(self.name, method, *arguments)
        if not all(isinstance(line, str) for line in lines):
            raise self._error(method, f"`{method.__name__}` must give lines of text, not {lines!r}")
        return lines


class _CheckedOption(Option):
    def __init__(self, game: str, inner: Option) -> None:
        super().__init__(inner.default, inner.help)
        self._game, self._inner = game, inner
        self.hidden_from_bots = inner.hidden_from_bots
        # A value that the option refuses is the user's mistake, unless it is the option's own default.
        call(game, inner.parse, inner.default)

    def parse(self, typed: Typed) -> Any:
        return _as_json(self._game, self._inner.parse, call(self._game, self._inner.parse, typed, may_raise=ValueError))

    def parse_in(self, folder: Path, typed: Typed) -> Any:
        setting = call(self._game, self._inner.parse_in, folder, typed, may_raise=ValueError)
        return _as_json(self._game, self._inner.parse, setting)

    def draw(self, setting: Any, round: int, chance: Chance) -> Any:
        return _as_json(self._game, self._inner.draw, call(self._game, self._inner.draw, setting, round, chance))

    def show(self, setting: Any) -> str:
        return str(call(self._game, self._inner.show, setting))


def as_written(option: Option) -> Option:
    """An option as its game made it, without the checks that a plug-in's get."""
    return option._inner if isinstance(option, _CheckedOption) else option


class _NoChance(Chance):
    """Refuses to draw. Without `hidden_deal` every game has the same seed, so its draws would be known to all."""

    def below(self, count: int) -> int:
        raise RuntimeError("a game that draws on chance must set `hidden_deal = True`")


def _as_json(game: str, method: object, value: object) -> Any:
    """`value` as it will be when it is read back from the store."""
    try:
        return json.loads(json.dumps(value, allow_nan=False))
    except (TypeError, ValueError) as error:
        raise contract_error(game, method, f"what this gives must be plain JSON: {error}") from None


def _description_problem(game: Game) -> str | None:
    name, seats, options = getattr(game, "name", None), game.seats, game.options
    if not is_word(name):
        return f"its `name` must be one word, not {name!r}"
    if not (isinstance(seats, range) and seats and 2 <= seats[0] <= seats[-1] <= MAX_SEATS):
        return f"its `seats` must be a range within 2 to {MAX_SEATS}, such as range(2, 5), not {seats!r}"
    if not (isinstance(options, Mapping) and all(is_word(k) and isinstance(o, Option) for k, o in options.items())):
        return f"its `options` must map names of one word to Options, such as WholeNumber(...), not {options!r}"
    if not all(isinstance(text, str) for text in (game.summary, game.rules, game.primer, game.rank_by)):
        return "its `summary`, `rules`, `primer` and `rank_by` must be strings"
    if not (
        isinstance(game.colours, Mapping) and all(re.compile(p) and isinstance(s, str) for p, s in game.colours.items())
    ):
        return "its `colours` must map regular expressions to styles, such as `bold red`"
    return None
