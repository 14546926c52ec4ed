"""Lets a Python bot be one function, from a view of the game to a move.

    from arena.bot import run

    def choose(view):
        return max(view.legal, key=lambda divisor: view.number("target") % int(divisor))

    run(choose)

This file is copied alone into the sandbox and imported for every game, so it needs little, and nothing of Arena's.
"""

from __future__ import annotations

import random
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["View", "run"]


class View:
    """One game as this seat knows it.

    The methods find lines by their first words: `numbers("scores")`, `number("option", "target")`,
    `words("kept", view.seat)`.
    """

    def __init__(self) -> None:
        self.game = ""
        self.seat = 0
        self.players = 0
        self.seed = 0
        self.legal: list[str] = []
        """The moves to choose from."""
        self.time = 0.0
        """Seconds allowed for this move."""
        self.clock: float | None = None
        """Seconds left for the whole game, if it has a budget."""
        self.lines: list[list[str]] = []
        """The words of each line since the last move: the events, and then the state."""
        self.memory: dict[Any, Any] = {}
        """Yours, from move to move. Every game begins with an empty one."""
        self._greeting: list[list[str]] = []

    def every(self, *start: object) -> list[list[str]]:
        """The rest of each line since the last move that begins with `start`. It suits events."""
        return _beginning(start, self.lines)

    def words(self, *start: object) -> list[str]:
        """The rest of the latest line that begins with `start`, in this turn or else in the game's opening."""
        found = self.every(*start) or _beginning(start, self._greeting)
        if not found:
            known = ", ".join(dict.fromkeys(line[0] for line in self._greeting + self.lines))
            raise KeyError(f"no line begins with `{' '.join(map(str, start))}`; this turn's lines begin with {known}")
        return found[-1]

    def numbers(self, *start: object) -> list[int]:
        """The same, as whole numbers."""
        return [int(word) for word in self.words(*start)]

    def number(self, *start: object) -> int:
        """The first word after `start`, as a whole number."""
        return int(self.words(*start)[0])


def run(choose: Callable[[View], object]) -> None:
    """Play until the input ends, calling `choose` for each move. `random` is seeded for each game.

    `choose` returns one of `view.legal`, or what prints as one; words after it are a comment for the replay.
    What it prints goes to standard error, where it cannot be mistaken for an answer.
    """
    answers, sys.stdout = sys.stdout, sys.stderr
    view = View()
    try:
        for line in sys.stdin:
            word, *rest = line.split() or [""]
            if word == "arena":
                view = View()
            elif word == "start" and not rest:
                _begin(view)
                print("ready", file=answers, flush=True)
            elif word == "legal":
                view.legal = rest
            elif word == "clock":
                view.clock = int(rest[0]) / 1000
            elif word == "go":
                view.time = int(rest[0]) / 1000
                print("move", _answer(choose(view)), file=answers, flush=True)
                view.lines = []
            elif word:
                view.lines.append([word, *rest])
    finally:
        sys.stdout = answers


def _begin(view: View) -> None:
    view._greeting, view.lines = view.lines, []
    view.game = " ".join(view.words("game"))
    view.seat, view.players, view.seed = view.number("seat"), view.number("players"), view.number("seed")
    random.seed(view.seed)


def _answer(move: object) -> str:
    if move is None:
        raise TypeError("your function returned None; it must return one of view.legal")
    return " ".join(str(move).split())


def _beginning(start: tuple[object, ...], lines: list[list[str]]) -> list[list[str]]:
    words = " ".join(map(str, start)).split()
    return [line[len(words) :] for line in lines if line[: len(words)] == words]
