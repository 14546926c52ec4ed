"""Stops a tournament whose first games are all void, since its referee is then the likely cause."""

from math import comb

from arena.errors import GameError
from arena.runners.job import FinishedJob
from arena.text import counted

_SEPARATE_GROUPS = 3
_MANY_GAMES = 12


class VoidStart:
    """Watches the games until one is not void. One bot that breaks the referee does not stop the others' games."""

    def __init__(self, has_results: bool, league: bool) -> None:
        self._has_results = has_results
        self._league = league
        self._games = 0
        self._groups: set[frozenset[str]] = set()
        self._separate: list[frozenset[str]] = []
        self._why = ""

    def add(self, games: list[FinishedJob]) -> None:
        for game in games:
            self._has_results = self._has_results or not game.result().void
            if self._has_results:
                return
            self._games += 1
            self._why = self._why or game.record().void
            self._groups.add(group := frozenset(game.job.setup.bots))
            if all(map(group.isdisjoint, self._separate)):
                self._separate.append(group)

    def check(self, bots: int, seats: int, finished: bool) -> None:
        """Raise GameError if it is time to stop. A league may yet get other bots, so only separate groups stop it."""
        if self._has_results or not self._games:
            return
        tried_all = finished or (len(self._groups) >= comb(bots, seats) and self._games >= seats)
        widespread = self._games >= _MANY_GAMES and not frozenset.intersection(*self._groups)
        if len(self._separate) >= _SEPARATE_GROUPS or (not self._league and (tried_all or widespread)):
            raise GameError(
                f"the referee failed in the first {counted(self._games, 'game')}, and has finished none. "
                f"Fix that, and run the same command again.\n{self._why}"
            )
