"""Remainder's exact solver: the five answers, the mistakes of a game, and hints."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from arena.errors import SettingError
from arena.games.builtin.remainder.solver import answers
from arena.games.builtin.remainder.solver.analysis import Analysis
from arena.games.builtin.remainder.solver.chooser import AnalysisChooser
from arena.games.builtin.remainder.solver.kept_table import KeptTable
from arena.games.builtin.remainder.solver.position import RemainderPosition
from arena.games.builtin.remainder.solver.search import MAX_DIVISORS, AlphaBetaSearch
from arena.games.options import Options
from arena.games.solver import Mistake, OverBudget, Progress, Review, Solution, Solver, no_progress
from arena.text import counted, quoted

MAX_TARGETS = 2_000

_MAX_HINT_POSITIONS = 200_000
# About 30 MB are carried from one game to the next.
_MAX_KEPT_POSITIONS = 200_000


class RemainderSolver(Solver):
    """Remainder's solver. It keeps a search and a table between calls, so that later games are quicker to review."""

    def __init__(self) -> None:
        self._search = AlphaBetaSearch(())
        self._table = KeptTable()

    def solve(self, settings: Options, words: Sequence[str], progress: Progress) -> Solution:
        targets, divisors = _list_targets(settings["target"]), tuple(settings["divisors"])
        if len(targets) > 1:
            if words:
                raise SettingError("--moves needs one target, such as --option target=100, not a range or a list.")
            return _solve_openings(targets, divisors, progress)
        position, lead = _play_typed_moves(RemainderPosition(targets[0], divisors), words)
        with AnalysisChooser([position.target], position.divisors, progress).analysis(position.target) as analysis:
            return answers.five_answers(analysis, position, len(words) % 2, lead)

    def review(self, options: Options, moves: Sequence[str], budget: int) -> Review:
        sequence = [int(move) for move in moves]
        positions = _start(options).positions_along(sequence)
        search = self._search_for(positions, budget)
        table, table_cost = self._table.within(positions[0], budget)
        analysis = table or search
        mistakes = []
        first_checked = len(sequence)
        with suppress(OverBudget):
            for index in reversed(range(len(sequence))):
                position = positions[index]
                if cost := analysis.value(position) - analysis.move_value(position, sequence[index]):
                    mistakes.append(Mistake(index, cost, str(next(analysis.best_moves(position)))))
                first_checked = index
        return Review(tuple(reversed(mistakes)), first_checked, search.spent + table_cost)

    def hint(self, options: Options, moves: Sequence[str], seat: int) -> str | None:
        positions = _start(options).positions_along(map(int, moves))
        position = positions[-1]
        analysis = _value_table(position) or self._search_for(positions, _MAX_HINT_POSITIONS)
        try:
            best, value = next(analysis.best_moves(position)), analysis.value(position)
        except OverBudget:
            return None
        if not value:
            return f"{best} is best: with perfect play, both players score the same from here on."
        gap = f"{counted(abs(value), 'point')} {'more' if value > 0 else 'less'}"
        return f"{best} is best: with perfect play, you score {gap} than your opponent from here on."

    def _search_for(self, positions: Sequence[RemainderPosition], budget: int) -> AlphaBetaSearch:
        """Return a search for a game's positions. The last one is reused if it has the same divisors."""
        divisors = next((divisors for _, divisors in positions if len(divisors) <= MAX_DIVISORS), ())
        if divisors != self._search.divisors:
            self._search = AlphaBetaSearch(divisors)
        self._search.set_budget(budget, keep=_MAX_KEPT_POSITIONS)
        return self._search


def _start(options: Options) -> RemainderPosition:
    return RemainderPosition(options["target"], tuple(options["divisors"]))


def _value_table(position: RemainderPosition) -> Analysis | None:
    return AnalysisChooser([position.target], position.divisors, no_progress).table(position.target)


def _list_targets(setting: Any) -> list[int]:
    """Every target that the setting allows, ascending."""
    if isinstance(setting, int):
        return [setting]
    targets = range(setting["from"], setting["to"] + 1) if isinstance(setting, dict) else set(setting)
    if len(targets) > MAX_TARGETS:
        raise SettingError(f"{len(targets):,} targets are too many for one table: the limit is {MAX_TARGETS:,}.")
    return sorted(targets)


def _play_typed_moves(position: RemainderPosition, words: Sequence[str]) -> tuple[RemainderPosition, int]:
    """The position after the moves in `words`, and how far the seat to move is ahead."""
    lead = 0
    for number, word in enumerate(words, 1):
        where = f"--moves: move {number}, {quoted(word)},"
        if position.over:
            raise SettingError(f"{where} comes after the end of the game.")
        divisor = {str(divisor): divisor for divisor in position.divisors}.get(word)
        if divisor is None:
            problem = "was played before" if word in words[: number - 1] else "is not one of the divisors"
            raise SettingError(f"{where} {problem}. The unused divisors are {answers.join_numbers(position.divisors)}.")
        lead = -(lead + position.target % divisor)
        position = position.after(divisor)
    return position, lead


def _solve_openings(targets: Sequence[int], divisors: tuple[int, ...], progress: Progress) -> Solution:
    """The table of targets: each one's value, best opening, and what greedy play costs."""
    openings: list[dict[str, Any]] = []
    chooser = AnalysisChooser(
        targets, divisors, lambda status: progress(f"target {len(openings) + 1} of {len(targets)}: {status}")
    )
    chooser.check(targets[-1])
    for target in targets:
        with chooser.analysis(target) as analysis:
            openings.append(answers.opening(analysis, RemainderPosition(target, divisors)))
    return answers.table_of_targets(openings)
