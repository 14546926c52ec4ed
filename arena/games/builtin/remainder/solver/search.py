"""Solves Remainder by alpha-beta, which visits few positions but cannot tell beforehand how many."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache

from arena.games.builtin.remainder.solver.analysis import Analysis
from arena.games.builtin.remainder.solver.position import PASS, Line, Position
from arena.games.solver import OverBudget, Progress, silent

MAX_DIVISORS = 64
"""In an open position. It also bounds the recursion."""

_PROGRESS_EVERY = 20_000
# A position that is walked through whole takes about this many times the time and memory of one in the search.
_WALK_COST = 4


class Search(Analysis):
    """It keeps what it has proved, for later questions. `allow` comes before any."""

    def __init__(self, divisors: tuple[int, ...], progress: Progress = silent) -> None:
        super().__init__(divisors)
        self.divisors = divisors
        self.spent = 0
        self._budget = 0
        self._progress = progress
        self._bounds: dict[int, tuple[int, int]] = {}
        self._moves = lru_cache(maxsize=1024)(self._list_moves)

    def allow(self, budget: int, keep: int) -> None:
        """Start counting positions again, and forget those proved if there are more than `keep`."""
        self.spent, self._budget = 0, budget
        if len(self._bounds) > keep:
            self._bounds.clear()

    def mask(self, position: Position) -> int:
        if len(position.divisors) > MAX_DIVISORS:
            raise OverBudget
        return super().mask(position)

    def open_value(self, position: Position) -> int:
        mask = self.mask(position)
        low, high, guess = -position.target, position.target, 0
        while low < high:
            goal = max(guess, low + 1)
            guess = self._probe(position.target, mask, goal)
            low, high = (guess, high) if guess >= goal else (low, guess)
        return low

    def reaches(self, position: Position, divisor: int, margin: int) -> bool:
        following = position.after(divisor)
        if not following.open:
            return super().reaches(position, divisor, margin)
        too_much = position.target % divisor - margin + 1
        return self._probe(following.target, self.mask(following), too_much) < too_much

    def shortest(self, position: Position) -> Line:
        # Of two ways to use the same divisors, the one that leaves the lower target ends no later.
        layer = {position.divisors: (position.target, Line())}
        while True:
            lowest: dict[tuple[int, ...], tuple[int, Line]] = {}
            for divisors, (target, line) in layer.items():
                here = Position(target, divisors)
                if not here.open:
                    return line if here.over else (*line, divisors[-1])
            for divisors, (target, line) in layer.items():
                for divisor in divisors:
                    lower, left = Position(target, divisors).after(divisor)
                    if left not in lowest:
                        self._spend(_WALK_COST)
                    elif lowest[left][0] <= lower:
                        continue
                    lowest[left] = lower, (*line, divisor)
            layer = lowest

    def longest_to_zero(self, position: Position) -> Line | None:
        if position.over:
            return None if position.target else ()
        if position.target - sum(divisor - 1 for divisor in position.divisors) > 0:
            return None
        longest: Line = ()
        for here, line in self._walk(position, (), set(), keep=None):
            if not (here.open or here.over):
                # Going down through the divisors never brings the target under the next one.
                fitting = here.divisors[: bisect_right(here.divisors, here.target)]
                longest = max(longest, (*line, *fitting[::-1], here.divisors[-1]), key=len)
                if len(longest) == len(position.divisors):
                    break
        return longest or None

    def pass_example(self, position: Position) -> Line | None:
        if PASS not in position.divisors:
            return None
        for here, line in self._walk(position, (), set(), keep=PASS):
            if here.open and len(here.divisors) > 1:
                passing = self.worth(here, PASS)
                if not any(self.reaches(here, divisor, passing) for divisor in here.divisors[1:]):
                    return line
        return None

    def _walk(
        self, position: Position, line: Line, seen: set[Position], keep: int | None
    ) -> Iterator[tuple[Position, Line]]:
        """The positions that follow with `keep` unused, late ones first. It stops at those that are not open."""
        self._spend(_WALK_COST)
        seen.add(position)
        target, divisors = position
        # A game ends soonest when the target falls fast and the largest divisor is saved.
        if position.open:
            for divisor in sorted(divisors, key=lambda divisor: (divisor == divisors[-1], -(target % divisor))):
                if divisor != keep and (following := position.after(divisor)) not in seen:
                    yield from self._walk(following, (*line, divisor), seen, keep)
        yield position, line

    def _probe(self, target: int, mask: int, goal: int) -> int:
        """Whether an open position is worth `goal`: a lower bound that reaches it, or an upper one that does not."""
        key = target << len(self.divisors) | mask
        low, high = self._bounds.get(key) or (-target, target)
        if low >= goal:
            return low
        if high < goal:
            return high
        self._spend(1)
        best = -target
        for bit, score, lower, takes_all in self._moves(target):
            if mask & bit:
                left = mask ^ bit
                if left >= takes_all:
                    worth = score - lower
                else:
                    worth = score - self._probe(lower, left, score - goal + 1) if left else score
                if worth >= goal:
                    self._bounds[key] = worth, high
                    return worth
                if worth > best:
                    best = worth
        self._bounds[key] = low, best
        return best

    def _list_moves(self, target: int) -> list[tuple[int, int, int, int]]:
        """Each move's bit, score and new target, and the least mask that then has a divisor above the target."""
        moves = []
        for divisor, bit in self.bits.items():
            lower = target - target % divisor
            moves.append((bit, target - lower, lower, 1 << bisect_right(self.divisors, lower)))
        return sorted(moves, key=lambda move: -move[1])

    def _spend(self, positions: int) -> None:
        self.spent += positions
        if self.spent > self._budget:
            raise OverBudget
        if self.spent % _PROGRESS_EVERY < positions:
            self._progress(f"searched {self.spent:,} positions of at most {self._budget:,}")
