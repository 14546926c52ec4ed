"""Exact answers about Remainder."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from arena.errors import SettingError
from arena.games.builtin.remainder.solver import answers
from arena.games.builtin.remainder.solver.analysis import Analysis
from arena.games.builtin.remainder.solver.methods import Methods
from arena.games.builtin.remainder.solver.position import Position
from arena.games.builtin.remainder.solver.search import MAX_DIVISORS, Search
from arena.games.options import Options
from arena.games.solver import FULL_REVIEW_BUDGET, Mistake, OverBudget, Progress, Review, Solution, Solver, silent
from arena.text import counted, quoted

MAX_TARGETS = 2_000

_HINT_POSITIONS = 200_000
# About 30 MB are carried from one game to the next.
_KEPT_POSITIONS = 200_000


class RemainderSolver(Solver):
    def __init__(self) -> None:
        self._search = Search(())

    def solve(self, settings: Options, words: Sequence[str], progress: Progress) -> Solution:
        targets, divisors = _targets(settings["target"]), tuple(settings["divisors"])
        if len(targets) > 1:
            if words:
                raise SettingError("--moves needs one target, such as --option target=100, not a range or a list.")
            return _solve_openings(targets, divisors, progress)
        position, lead = _follow(Position(targets[0], divisors), words)
        with Methods([position.target], position.divisors, progress).analysis(position.target) as analysis:
            return answers.five_answers(analysis, position, len(words) % 2, lead)

    def review(self, options: Options, moves: Sequence[str], budget: int) -> Review:
        line = [int(move) for move in moves]
        positions = _start(options).along(line)
        search = self._search_for(positions, budget)
        analysis = (_table(positions[0]) if budget >= FULL_REVIEW_BUDGET else None) or search
        mistakes = []
        first_checked = len(line)
        with suppress(OverBudget):
            for index in reversed(range(len(line))):
                position = positions[index]
                if cost := analysis.value(position) - analysis.worth(position, line[index]):
                    mistakes.append(Mistake(index, cost, str(next(analysis.best_moves(position)))))
                first_checked = index
        return Review(tuple(reversed(mistakes)), first_checked, search.spent if analysis is search else budget)

    def hint(self, options: Options, moves: Sequence[str], seat: int) -> str | None:
        positions = _start(options).along(map(int, moves))
        position = positions[-1]
        analysis = _table(position) or self._search_for(positions, _HINT_POSITIONS)
        try:
            best, value = next(analysis.best_moves(position)), analysis.value(position)
        except OverBudget:
            return None
        if not value:
            return f"{best} is best: with perfect play, both seats score the same from here on."
        gap = f"{counted(abs(value), 'point')} {'more' if value > 0 else 'less'}"
        return f"{best} is best: with perfect play, you score {gap} than your opponent from here on."

    def _search_for(self, positions: Sequence[Position], budget: int) -> Search:
        """The search for a game's positions: the last game's, with all that it knows, if it had the same divisors."""
        divisors = next((divisors for _, divisors in positions if len(divisors) <= MAX_DIVISORS), ())
        if divisors != self._search.divisors:
            self._search = Search(divisors)
        self._search.allow(budget, keep=_KEPT_POSITIONS)
        return self._search


def _start(options: Options) -> Position:
    return Position(options["target"], tuple(options["divisors"]))


def _table(position: Position) -> Analysis | None:
    return Methods([position.target], position.divisors, silent).table(position.target)


def _targets(setting: Any) -> list[int]:
    if isinstance(setting, int):
        return [setting]
    targets = range(setting["from"], setting["to"] + 1) if isinstance(setting, dict) else set(setting)
    if len(targets) > MAX_TARGETS:
        raise SettingError(f"{len(targets):,} targets are too many for one table: the limit is {MAX_TARGETS:,}.")
    return sorted(targets)


def _follow(position: Position, words: Sequence[str]) -> tuple[Position, int]:
    """The position after `words`, and how far the seat to move is ahead."""
    lead = 0
    for number, word in enumerate(words, 1):
        where = f"--moves: move {number}, {quoted(word)},"
        if position.over:
            raise SettingError(f"{where} comes after the end of the game.")
        divisor = {str(divisor): divisor for divisor in position.divisors}.get(word)
        if divisor is None:
            fault = "was played before" if word in words[: number - 1] else "is not one of the divisors"
            raise SettingError(f"{where} {fault}. The unused divisors are {answers.listed(position.divisors)}.")
        lead = -(lead + position.target % divisor)
        position = position.after(divisor)
    return position, lead


def _solve_openings(targets: Sequence[int], divisors: tuple[int, ...], progress: Progress) -> Solution:
    openings: list[dict[str, Any]] = []
    methods = Methods(targets, divisors, lambda news: progress(f"target {len(openings) + 1} of {len(targets)}: {news}"))
    methods.check(targets[-1])
    for target in targets:
        with methods.analysis(target) as analysis:
            openings.append(answers.opening(analysis, Position(target, divisors)))
    return answers.table_of_targets(openings)
