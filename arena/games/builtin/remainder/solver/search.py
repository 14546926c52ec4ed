"""Solves Remainder by alpha-beta, which visits few positions but cannot tell beforehand how many."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache

from arena.games.builtin.remainder.solver.analysis import Analysis
from arena.games.builtin.remainder.solver.position import PASS, MoveSequence, RemainderPosition
from arena.games.solver import OverBudget, Progress, no_progress

MAX_DIVISORS = 64
"""The most unused divisors that a searched position may have. It also bounds the recursion."""

_PROGRESS_EVERY = 20_000
# Listing a position with all its moves takes about this many times the time and memory of one in alpha-beta.
_WALK_COST = 4


class AlphaBetaSearch(Analysis):
    """An analysis by alpha-beta search, which keeps the bounds that it has proved for later questions.

    Call `set_budget` first. A question that needs more positions than the budget raises OverBudget.
    """

    def __init__(self, divisors: tuple[int, ...], progress: Progress = no_progress) -> None:
        super().__init__(divisors)
        self.divisors = divisors
        self.spent = 0
        self._budget = 0
        self._progress = progress
        self._bounds: dict[int, tuple[int, int]] = {}
        self._moves = lru_cache(maxsize=1024)(self._list_moves)

    def set_budget(self, budget: int, keep: int) -> None:
        """Allow `budget` new positions from here on. Forget the proved bounds if there are more than `keep`."""
        self.spent, self._budget = 0, budget
        if len(self._bounds) > keep:
            self._bounds.clear()

    def mask(self, position: RemainderPosition) -> int:
        if len(position.divisors) > MAX_DIVISORS:
            raise OverBudget
        return super().mask(position)

    def nontrivial_value(self, position: RemainderPosition) -> int:
        """Narrow the value down with null-window searches, as in MTD(f)."""
        mask = self.mask(position)
        low, high, guess = -position.target, position.target, 0
        while low < high:
            goal = max(guess, low + 1)
            guess = self._null_window(position.target, mask, goal)
            low, high = (guess, high) if guess >= goal else (low, guess)
        return low

    def move_is_worth(self, position: RemainderPosition, divisor: int, margin: int) -> bool:
        following = position.after(divisor)
        if not following.nontrivial:
            return super().move_is_worth(position, divisor, margin)
        too_much = position.target % divisor - margin + 1
        return self._null_window(following.target, self.mask(following), too_much) < too_much

    def shortest_game(self, position: RemainderPosition) -> MoveSequence:
        # Of two ways to use the same divisors, the one that leaves the lower target ends no later.
        layer = {position.divisors: (position.target, MoveSequence())}
        while True:
            lowest: dict[tuple[int, ...], tuple[int, MoveSequence]] = {}
            for divisors, (target, sequence) in layer.items():
                here = RemainderPosition(target, divisors)
                if not here.nontrivial:
                    return sequence if here.over else (*sequence, divisors[-1])
            for divisors, (target, sequence) in layer.items():
                for divisor in divisors:
                    lower, left = RemainderPosition(target, divisors).after(divisor)
                    if left not in lowest:
                        self._spend(_WALK_COST)
                    elif lowest[left][0] <= lower:
                        continue
                    lowest[left] = lower, (*sequence, divisor)
            layer = lowest

    def longest_to_zero(self, position: RemainderPosition) -> MoveSequence | None:
        if position.over:
            return None if position.target else ()
        if position.target - sum(divisor - 1 for divisor in position.divisors) > 0:
            return None
        longest: MoveSequence = ()
        for here, sequence in self._walk(position, (), set(), unplayed=None):
            if not (here.nontrivial or here.over):
                # Going down through the divisors never brings the target under the next one.
                fitting = here.divisors[: bisect_right(here.divisors, here.target)]
                longest = max(longest, (*sequence, *fitting[::-1], here.divisors[-1]), key=len)
                if len(longest) == len(position.divisors):
                    break
        return longest or None

    def pass_example(self, position: RemainderPosition) -> MoveSequence | None:
        if PASS not in position.divisors:
            return None
        for here, sequence in self._walk(position, (), set(), unplayed=PASS):
            if here.nontrivial and len(here.divisors) > 1:
                passing = self.move_value(here, PASS)
                if not any(self.move_is_worth(here, divisor, passing) for divisor in here.divisors[1:]):
                    return sequence
        return None

    def _walk(
        self, position: RemainderPosition, sequence: MoveSequence, seen: set[RemainderPosition], unplayed: int | None
    ) -> Iterator[tuple[RemainderPosition, MoveSequence]]:
        """Yield each position that can follow without playing `unplayed`, with the moves to it, late ones first.

        It does not go past a trivial position.
        """
        self._spend(_WALK_COST)
        seen.add(position)
        target, divisors = position
        # A game ends soonest when the target falls fast and the largest divisor is saved.
        if position.nontrivial:
            for divisor in sorted(divisors, key=lambda divisor: (divisor == divisors[-1], -(target % divisor))):
                if divisor != unplayed and (following := position.after(divisor)) not in seen:
                    yield from self._walk(following, (*sequence, divisor), seen, unplayed)
        yield position, sequence

    def _null_window(self, target: int, mask: int, goal: int) -> int:
        """Test if a nontrivial position is worth `goal`: return a lower bound >= `goal`, or an upper one below it."""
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
                    value = score - lower
                else:
                    value = score - self._null_window(lower, left, score - goal + 1) if left else score
                if value >= goal:
                    self._bounds[key] = value, high
                    return value
                if value > best:
                    best = value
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
