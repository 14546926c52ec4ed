"""One viewer's frames of a replay. A frame is a step's picture and narration, stored as its change from the last."""

import json
import pickle
from collections.abc import Mapping, Sequence
from typing import Any

from arena.games import Game, State

MAX_THINGS = 1_500_000
MAX_BYTES = 2_000_000
"""What the scenes of one replay may come to, for all its viewers together, apart from the first and the last."""


class Frames:
    """The frames of `viewer`.

    Where scenes would cost too much, some steps keep the last scene, with the number of its step as `drawn_at`.
    """

    def __init__(self, game: Game, viewer: int | None) -> None:
        self.differences: list[Any] = []
        self.picture: Mapping[str, Any] = {}
        self.things = 0
        """The number of things drawn so far."""
        self._game, self._viewer = game, viewer
        self._bytes = self._drawn_at = 0
        self._frame: list[Any] | None = None

    def is_over_budget(self, share: float) -> bool:
        """Whether the scenes so far have cost more than this share of a replay's limits."""
        return self.things > MAX_THINGS * share or self._bytes > MAX_BYTES * share

    def add(self, state: State, narration: Sequence[str] | None, redraw: bool) -> None:
        if redraw or "scene" not in self.picture:
            self.picture, self._drawn_at = self._draw(state), len(self.differences)
        else:
            self.picture = {**self.picture, "drawn_at": self._drawn_at}
        frame = [self.picture, narration]
        change = difference(self._frame, frame)
        if redraw and "scene" in self.picture and self._frame:
            self.things += len(self.picture["things"]) + sum(map(len, self.picture["things"])) // 20
            self._bytes += len(json.dumps(change.get(0), separators=(",", ":")))
        self.differences.append(change)
        self._frame = frame

    def _draw(self, state: State) -> Mapping[str, Any]:
        picture = self._game.picture(state, self._viewer)
        if "scene" in picture:
            return {**picture, "clicks": [], "drawn_at": None}
        # A picture may share lists with the live state. This is the quickest deep copy that Python has.
        return pickle.loads(pickle.dumps(picture))  # type: ignore[no-any-return]


def difference(old: Any, new: Any) -> Any:
    """`[new]`, or for two lists or objects of one shape an object of the parts that differ.

    A scene's things come and go, so they are `[null, pieces]`: each piece is `[thing]` or `[start, count]` in `old`.
    """
    if type(new) is type(old):
        if type(new) is list and len(new) == len(old):
            return {at: difference(old[at], part) for at, part in enumerate(new) if part != old[at]}
        if type(new) is dict and new.keys() == old.keys():
            return {
                key: [None, _pieces(old[key], part)]
                if key == "things" and "scene" in new
                else difference(old[key], part)
                for key, part in new.items()
                if part != old[key]
            }
    return [new]


def _pieces(old: Sequence[Any], new: Sequence[Any]) -> list[list[Any]]:
    places = {thing: at for at, thing in enumerate(old)}
    pieces: list[list[Any]] = []
    end = len(old)
    for thing in new:
        if end < len(old) and old[end] == thing:
            pieces[-1][1] += 1
            end += 1
        elif (start := places.get(thing)) is not None:
            pieces.append([start, 1])
            end = start + 1
        else:
            pieces.append([thing])
            end = len(old)
    return pieces
