"""Pairs everybody off if that is possible at all: a greedy pass, completed by Edmonds's blossom algorithm."""

from collections import deque
from collections.abc import Iterable, Sequence

_NOBODY = -1


def perfect_matching(candidates: Sequence[Iterable[int]], first: Sequence[int] = ()) -> list[tuple[int, int]] | None:
    """Pair every player, or return None. Those in `first` choose first.

    `candidates[a]` is whom `a` may meet, favourite first, and `a` must be among their candidates too.
    """
    partner = [_NOBODY] * len(candidates)
    for one in [*first, *range(len(candidates))]:
        if partner[one] == _NOBODY:
            other = next((other for other in candidates[one] if partner[other] == _NOBODY), _NOBODY)
            if other != _NOBODY:
                partner[one], partner[other] = other, one
    for one in range(len(candidates)):
        if partner[one] == _NOBODY and not _Search(candidates, partner, one).augment():
            return None
    return [(one, other) for one, other in enumerate(partner) if one < other]


class _Search:
    """Looks for a path from the unpaired `root` to another unpaired player, whose pairs can all be swapped."""

    def __init__(self, candidates: Sequence[Iterable[int]], partner: list[int], root: int) -> None:
        self.candidates = candidates
        self.partner = partner
        self.root = root
        self.parent = [_NOBODY] * len(candidates)
        self.base = list(range(len(candidates)))
        self.outer = {root}
        self.queue = deque([root])

    def augment(self) -> bool:
        partner, parent, base = self.partner, self.parent, self.base
        while self.queue:
            one = self.queue.popleft()
            for other in self.candidates[one]:
                if base[one] == base[other] or partner[one] == other:
                    continue
                if other in self.outer:
                    self._shrink_blossom(one, other)
                elif parent[other] == _NOBODY:
                    parent[other] = one
                    if partner[other] == _NOBODY:
                        self._swap_back_from(other)
                        return True
                    self._reach(partner[other])
        return False

    def _reach(self, player: int) -> None:
        if player not in self.outer:
            self.outer.add(player)
            self.queue.append(player)

    def _shrink_blossom(self, one: int, other: int) -> None:
        """Treat the odd cycle that `one` and `other` close as a single player."""
        above_one = set(self._bases_above(one))
        stem = next(base for base in self._bases_above(other) if base in above_one)
        inside = set()
        for player, child in ((one, other), (other, one)):
            while self.base[player] != stem:
                inside |= {self.base[player], self.base[self.partner[player]]}
                self.parent[player] = child
                child = self.partner[player]
                player = self.parent[child]
        for player, base in enumerate(self.base):
            if base in inside:
                self.base[player] = stem
                self._reach(player)

    def _bases_above(self, player: int) -> list[int]:
        bases = [self.base[player]]
        while bases[-1] != self.root:
            bases.append(self.base[self.parent[self.partner[bases[-1]]]])
        return bases

    def _swap_back_from(self, end: int) -> None:
        while end != _NOBODY:
            before = self.parent[end]
            following = self.partner[before]
            self.partner[end], self.partner[before] = before, end
            end = following
