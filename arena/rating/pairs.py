"""Counts the pairs of games of a comparison, with a pair that only repeats counted once for each start."""

from collections.abc import Sequence
from dataclasses import dataclass

from arena.rating.result import Result

_MIN_REPEATS_TO_STOP = 50


@dataclass(slots=True)
class _PairsFromStart:
    """The pairs played from one start. `moves_hashes` are those that they all share, or None once one differs."""

    moves_hashes: tuple[int | None, ...] | None
    half_points: int
    repeats: int = 0


class PairCount:
    """The pairs so far. `counts` has how many gave the new bot 0, 1, 2, 3 and 4 half points, leaving out `repeats`."""

    def __init__(self) -> None:
        self.counts = [0] * 5
        self.repeats = 0
        self._starts: dict[int, _PairsFromStart] = {}
        self._repeats_in_a_row = 0

    @property
    def starts(self) -> int:
        return len(self._starts)

    @property
    def exhausted(self) -> bool:
        """Whether so many pairs in a row were repeats that few starts, if any, can be left to draw."""
        return self._repeats_in_a_row >= _MIN_REPEATS_TO_STOP + 3 * (self.starts - 1)

    def add(self, games: Sequence[Result], half_points: int) -> None:
        may_repeat = all(game.moves_hash is not None and not game.forfeits for game in games)
        moves_hashes = tuple(game.moves_hash for game in games) if may_repeat else None
        start = self._starts.get(games[0].start_hash)
        if start is None:
            self._starts[games[0].start_hash] = _PairsFromStart(moves_hashes, half_points)
        elif moves_hashes is not None and moves_hashes == start.moves_hashes:
            start.repeats += 1
            self.repeats += 1
            self._repeats_in_a_row += 1
            return
        else:
            # These bots do play by chance, so the pairs that were alike count after all.
            self.counts[start.half_points] += start.repeats
            self.repeats -= start.repeats
            start.moves_hashes, start.repeats = None, 0
        self.counts[half_points] += 1
        self._repeats_in_a_row = 0
