"""Counts the pairs of games of a comparison, taking a pair that merely repeats once for each start."""

from collections.abc import Sequence
from dataclasses import dataclass

from arena.rating.result import Result

_LEAST_PATIENCE = 50


@dataclass(slots=True)
class _Start:
    """The pairs played from one start. `lines` are the moves of them all, until one differs."""

    lines: tuple[int | None, ...] | None
    half_points: int
    repeats: int = 0


class PairCount:
    """`counts` holds how many pairs gave the new bot 0, 1, 2, 3 and 4 half points, leaving out `repeats`."""

    def __init__(self) -> None:
        self.counts = [0] * 5
        self.repeats = 0
        self._starts: dict[int, _Start] = {}
        self._repeats_in_a_row = 0

    @property
    def starts(self) -> int:
        return len(self._starts)

    @property
    def exhausted(self) -> bool:
        """Whether it is so long since a pair was new that few starts, if any, can be left to draw."""
        return self._repeats_in_a_row >= _LEAST_PATIENCE + 3 * (self.starts - 1)

    def add(self, games: Sequence[Result], half_points: int) -> None:
        may_repeat = all(game.line is not None and not game.forfeits for game in games)
        lines = tuple(game.line for game in games) if may_repeat else None
        start = self._starts.get(games[0].start)
        if start is None:
            self._starts[games[0].start] = _Start(lines, half_points)
        elif lines is not None and lines == start.lines:
            start.repeats += 1
            self.repeats += 1
            self._repeats_in_a_row += 1
            return
        else:
            # These bots do play by chance, so the pairs that were alike are evidence after all.
            self.counts[start.half_points] += start.repeats
            self.repeats -= start.repeats
            start.lines, start.repeats = None, 0
        self.counts[half_points] += 1
        self._repeats_in_a_row = 0
