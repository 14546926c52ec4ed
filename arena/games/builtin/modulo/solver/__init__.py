"""Modulo's exact solver: the equilibrium, the mistakes of a game, and hints."""

from collections.abc import Sequence
from contextlib import suppress

from arena.errors import SettingError
from arena.games.builtin.modulo import text
from arena.games.builtin.modulo.rules import Cards, ModuloState
from arena.games.builtin.modulo.solver import answers
from arena.games.builtin.modulo.solver.equilibrium import MAX_ROUNDS_LEFT, EquilibriumFinder
from arena.games.builtin.modulo.solver.position import HANDS, ModuloPosition
from arena.games.options import Options
from arena.games.seat_names import ORDINALS
from arena.games.solver import Mistake, OverBudget, Progress, Review, Solution, Solver
from arena.text import counted, quoted

# One linear program takes about as long as searching this many positions, the unit of a budget.
_POSITIONS_PER_PROGRAM = 600
_MAX_HINT_PROGRAMS = 800
# Loading SciPy takes half a second, so a first review with less than this does nothing.
_MIN_FIRST_BUDGET = 10_000
# About 20 MB are carried from one game to the next.
_MAX_KEPT_PROGRAMS = 15_000
_MIN_MISTAKE_COST = 0.005


class ModuloSolver(Solver):
    """Modulo's solver. It keeps the equilibria that it finds, so that later games are quicker to review."""

    def __init__(self) -> None:
        self._finder = EquilibriumFinder()
        self._has_reviewed = False

    def solve(self, settings: Options, words: Sequence[str], progress: Progress) -> Solution:
        state = _play_typed_moves(settings["rounds"], words)
        position = _positions(state.rounds, [_hand_index(cards) for pair in state.laid for cards in pair])[-1]
        lead = state.scores[0] - state.scores[1]
        try:
            return answers.describe(EquilibriumFinder(progress), position, len(state.laid), lead)
        except OverBudget:
            raise SettingError(
                f"a position with {counted(position.rounds_left, 'round')} left is too large to solve while the Joker "
                f"is worth having: the limit is {MAX_ROUNDS_LEFT}. Use fewer rounds, or a later position."
            ) from None

    def review(self, options: Options, moves: Sequence[str], budget: int) -> Review:
        """Find the hands that are expected to lose points to perfect play, whatever hand they really met."""
        if budget < _MIN_FIRST_BUDGET and not self._has_reviewed:
            return Review((), len(moves), 0)
        self._has_reviewed = True
        hands = _read_hands(moves)
        positions = _positions(options["rounds"], hands)
        finder = self._finder_with_budget(budget // _POSITIONS_PER_PROGRAM)
        solved_before = finder.solved
        mistakes = []
        first_checked = len(hands)
        with suppress(OverBudget):
            for index in reversed(range(len(hands))):
                position = positions[index // 2].swapped if index % 2 else positions[index // 2]
                value, mix, _ = finder.find(position)
                cost = value - float(finder.hand_values(position)[hands[index]])
                if cost >= _MIN_MISTAKE_COST:
                    mistakes.append(Mistake(index, round(cost, 2), ",".join(map(str, HANDS[mix.argmax()]))))
                first_checked = index
        spent = (finder.solved - solved_before) * _POSITIONS_PER_PROGRAM
        return Review(tuple(reversed(mistakes)), first_checked, spent)

    def hint(self, options: Options, moves: Sequence[str], seat: int) -> str | None:
        position = _positions(options["rounds"], _read_hands(moves))[-1]
        try:
            mix = self._finder_with_budget(_MAX_HINT_PROGRAMS).find(position.swapped if seat else position).mine
        except OverBudget:
            return None
        if mix.max() == 1:
            return f"Perfect play lays {' '.join(map(str, HANDS[mix.argmax()]))}, in a random order."
        return f"Perfect play draws one of these hands, and lays it in a random order: {answers.mix_in_words(mix)}."

    def _finder_with_budget(self, programs: int) -> EquilibriumFinder:
        """The finder, allowed to solve `programs` more linear programs."""
        if self._finder.solved > _MAX_KEPT_PROGRAMS:
            self._finder = EquilibriumFinder()
        self._finder.budget = self._finder.solved + programs
        return self._finder


def _hand_index(cards: Cards) -> int:
    return HANDS.index(tuple(sorted(cards)))


def _read_hands(moves: Sequence[str]) -> list[int]:
    return [_hand_index(tuple(map(int, move.split(",")))) for move in moves]


def _positions(rounds: int, hands: Sequence[int]) -> list[ModuloPosition]:
    """Seat 0's position at the start, and after each whole round of `hands`."""
    positions = [ModuloPosition.start(rounds)]
    for first, second in zip(hands[::2], hands[1::2], strict=False):
        positions.append(positions[-1].after(first, second))
    return positions


def _play_typed_moves(rounds: int, words: Sequence[str]) -> ModuloState:
    """The state after the cards in `words`, six to a round."""
    if len(words) % 6:
        raise SettingError(
            f"--moves has {counted(len(words), 'card')}, but each round needs six: three for each player in turn, "
            'as in --moves "2,5,9 6,7,8".'
        )
    if len(words) > 6 * rounds:
        raise SettingError(f"--moves has {len(words) // 6} rounds, but the game ends after {rounds}.")
    state = ModuloState(rounds)
    for start in range(0, len(words), 6):
        moves = {}
        for seat in (0, 1):
            typed = ",".join(words[start + 3 * seat : start + 3 * seat + 3])
            try:
                moves[seat] = text.read_move(state, seat, typed)
            except ValueError as error:
                where = f"round {state.round}, the {ORDINALS[seat]} player"
                raise SettingError(f"--moves: {where}, {quoted(typed)}: {error}") from None
        state.play(moves)
    return state
