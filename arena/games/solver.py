"""What a game with an exact solution offers to `arena solve`, to replays and to hints."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from arena.games.options import Options

Progress: TypeAlias = Callable[[str], None]
"""A callback that is told now and then, in a few words, how a long search is going."""

FULL_REVIEW_BUDGET = 1_000_000
"""The budget for reviewing one game that a person asked for: some seconds, and some hundred megabytes."""


@dataclass(frozen=True)
class SolutionTable:
    """A table in a solution. `align` has `l` or `r` for each column."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str


@dataclass(frozen=True)
class Solution:
    """The same answers for a program, as JSON, and for a person, as paragraphs and tables."""

    data: Mapping[str, Any]
    text: Sequence[str | SolutionTable]


@dataclass(frozen=True)
class Mistake:
    """A move that gave points away. `index` is its place in the record's moves."""

    index: int
    cost: float
    best: str


@dataclass(frozen=True)
class Review:
    """A game's mistakes. Moves before `first_checked` were beyond the budget, and are not judged."""

    mistakes: tuple[Mistake, ...]
    first_checked: int
    positions: int


class OverBudget(Exception):
    """Ends a solver's work when it needs more positions than were allowed. No method of a Solver lets it out."""


def no_progress(news: str) -> None:
    """A Progress that shows nothing."""


class Solver(ABC):
    """Exact answers about one game. `moves` are the accepted moves so far, as in a record."""

    @abstractmethod
    def solve(self, settings: Options, words: Sequence[str], progress: Progress) -> Solution:
        """Answer for the position after the moves in `words`, which a user typed between commas or spaces.

        Raises SettingError for a position that is illegal or too large.
        """

    @abstractmethod
    def review(self, options: Options, moves: Sequence[str], budget: int) -> Review:
        """Find the mistakes of a game, searching at most about `budget` new positions."""

    @abstractmethod
    def hint(self, options: Options, moves: Sequence[str], seat: int) -> str | None:
        """A sentence that names a best move for `seat`, or None if finding one would keep a person waiting."""
