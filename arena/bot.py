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
        """The moves to choose from. Where the move is free-form, this holds only the example."""
        self.example: str | None = None
        """Where the move is free-form, one that is legal."""
        self.params: dict[str, str] = {}
        """This bot's `params`, as text."""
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

    def param(self, name: str, default: Any) -> Any:
        """One of this bot's `params`, as the type of `default`: text, a number or a boolean. Or else `default`."""
        if name not in self.params:
            return default
        text = self.params[name]
        if isinstance(default, bool):
            return text.lower() in ("true", "yes", "y", "on", "1")
        if isinstance(default, int) and text.lstrip("+-").isdecimal():
            return int(text)
        return float(text) if isinstance(default, int | float) else text


def run(choose: Callable[[View], object]) -> None:
    """Play until the input ends, calling `choose` for each move. `random` is seeded for each game.

    `choose` returns one of `view.legal`, or what prints as one; words after it are a comment for the replay.
    Where the move is free-form, all that it returns is the move.
    What it prints goes to standard error, where it cannot be mistaken for an answer.
    """
    answers, sys.stdout = sys.stdout, sys.stderr
    view = View()
    example: str | None = None
    params: dict[str, str] = {}
    try:
        for line in sys.stdin:
            word, *rest = line.split() or [""]
            if word == "arena":
                view, params = View(), {}
            elif word == "start" and not rest:
                _begin(view, params)
                print("ready", file=answers, flush=True)
            elif word == "legal":
                view.legal, example = rest, None
            elif word == "clock":
                view.clock = int(rest[0]) / 1000
            elif word == "go":
                view.time = int(rest[0]) / 1000
                view.example = example
                if example is not None:
                    view.legal = [example]
                    view.lines.pop()
                print("move", _answer(choose(view), example is not None), file=answers, flush=True)
                view.lines = []
            elif word:
                # A game may have lines of its own with these words, so they stay among the rest for now.
                if word == "example":
                    example = line.strip().partition(" ")[2]
                elif word == "param" and rest and not view.game:
                    params[rest[0]] = line.strip().split(" ", 2)[2] if rest[1:] else ""
                view.lines.append([word, *rest])
    finally:
        sys.stdout = answers


def _begin(view: View, params: dict[str, str]) -> None:
    view.params = params
    view._greeting, view.lines = view.lines, []
    view.game = " ".join(view.words("game"))
    view.seat, view.players, view.seed = view.number("seat"), view.number("players"), view.number("seed")
    random.seed(view.seed)


def _answer(move: object, free_form: bool) -> str:
    if move is None:
        raise TypeError("your function returned None; it must return one of view.legal")
    return " ".join(str(move).splitlines() if free_form else str(move).split())


def _beginning(start: tuple[object, ...], lines: list[list[str]]) -> list[list[str]]:
    words = " ".join(map(str, start)).split()
    return [line[len(words) :] for line in lines if line[: len(words)] == words]
