"""Counts void games, to tell which bots are likely to have broken the referee."""

from collections import Counter, defaultdict

from arena.rating.result import Result


class VoidGames:
    """Nobody knows who voided a game, but a bot that breaks the referee does so in many different groups."""

    def __init__(self) -> None:
        self.in_group: Counter[frozenset[str]] = Counter()
        self.finished: Counter[str] = Counter()
        """Each bot's games that are not void."""
        self._groups: dict[str, set[frozenset[str]]] = defaultdict(set)

    def add(self, result: Result) -> None:
        if not result.void:
            self.finished.update(result.bots)
            return
        self.in_group[group := frozenset(result.bots)] += 1
        for bot in group:
            self._groups[bot].add(group)

    def groups_of(self, bot: str) -> int:
        """The number of different groups in which `bot` had a void game."""
        return len(self._groups[bot])

    def is_mostly_void(self, bot: str) -> bool:
        """Whether most of its games were void, and not all of those with the same opponents."""
        groups = self._groups[bot]
        return len(groups) > 1 and sum(self.in_group[group] for group in groups) > self.finished[bot]
