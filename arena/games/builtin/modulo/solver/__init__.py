"""Exact answers about Modulo."""

from collections.abc import Sequence
from contextlib import suppress

from arena.errors import SettingError
from arena.games.builtin.modulo import text
from arena.games.builtin.modulo.rules import Cards, ModuloState
from arena.games.builtin.modulo.solver import answers
from arena.games.builtin.modulo.solver.equilibrium import MAX_ROUNDS_LEFT, Equilibrium
from arena.games.builtin.modulo.solver.position import HANDS, Position
from arena.games.options import Options
from arena.games.solver import Mistake, OverBudget, Progress, Review, Solution, Solver
from arena.text import counted, quoted

# One linear program takes about as long as searching this many positions, the unit of a budget.
_POSITIONS_A_PROGRAM = 600
_HINT_PROGRAMS = 800
# Loading SciPy takes half a second, so a first review with less than this does nothing.
_LEAST_FIRST_BUDGET = 10_000
# About 20 MB are carried from one game to the next.
_KEPT_PROGRAMS = 15_000
_LEAST_MISTAKE = 0.005


class ModuloSolver(Solver):
    def __init__(self) -> None:
        self._equilibrium = Equilibrium()
        self._has_reviewed = False

    def solve(self, settings: Options, words: Sequence[str], progress: Progress) -> Solution:
        state = _follow(settings["rounds"], words)
        position = _positions(state.rounds, [_hand(cards) for pair in state.laid for cards in pair])[-1]
        try:
            return answers.describe(Equilibrium(progress), position, len(state.laid), state.scores[0] - state.scores[1])
        except OverBudget:
            raise SettingError(
                f"a position with {counted(position.left, 'round')} left is too large to solve while the Joker is "
                f"worth having: the limit is {MAX_ROUNDS_LEFT}. Use fewer rounds, or a later position."
            ) from None

    def review(self, options: Options, moves: Sequence[str], budget: int) -> Review:
        """A mistake is a hand that is expected to lose points to perfect play, whatever it happened to meet."""
        if budget < _LEAST_FIRST_BUDGET and not self._has_reviewed:
            return Review((), len(moves), 0)
        self._has_reviewed = True
        hands = _read_hands(moves)
        positions = _positions(options["rounds"], hands)
        equilibrium = self._allow(budget // _POSITIONS_A_PROGRAM)
        solved_before = equilibrium.solved
        mistakes = []
        first_checked = len(hands)
        with suppress(OverBudget):
            for index in reversed(range(len(hands))):
                position = positions[index // 2].turned if index % 2 else positions[index // 2]
                value, mix, _ = equilibrium.play(position)
                cost = value - float(equilibrium.worths(position)[hands[index]])
                if cost >= _LEAST_MISTAKE:
                    mistakes.append(Mistake(index, round(cost, 2), ",".join(map(str, HANDS[mix.argmax()]))))
                first_checked = index
        spent = (equilibrium.solved - solved_before) * _POSITIONS_A_PROGRAM
        return Review(tuple(reversed(mistakes)), first_checked, spent)

    def hint(self, options: Options, moves: Sequence[str], seat: int) -> str | None:
        position = _positions(options["rounds"], _read_hands(moves))[-1]
        try:
            mix = self._allow(_HINT_PROGRAMS).play(position.turned if seat else position).mine
        except OverBudget:
            return None
        if mix.max() == 1:
            return f"Perfect play lays {' '.join(map(str, HANDS[mix.argmax()]))}, in a random order."
        return f"Perfect play draws one of these hands, and lays it in a random order: {answers.mix_in_words(mix)}."

    def _allow(self, programs: int) -> Equilibrium:
        if self._equilibrium.solved > _KEPT_PROGRAMS:
            self._equilibrium = Equilibrium()
        self._equilibrium.budget = self._equilibrium.solved + programs
        return self._equilibrium


def _hand(cards: Cards) -> int:
    return HANDS.index(tuple(sorted(cards)))


def _read_hands(moves: Sequence[str]) -> list[int]:
    return [_hand(tuple(map(int, move.split(",")))) for move in moves]


def _positions(rounds: int, hands: Sequence[int]) -> list[Position]:
    """Seat 0's position at the start, and after each whole round of `hands`."""
    positions = [Position.start(rounds)]
    for first, second in zip(hands[::2], hands[1::2], strict=False):
        positions.append(positions[-1].after(first, second))
    return positions


def _follow(rounds: int, words: Sequence[str]) -> ModuloState:
    if len(words) % 6:
        raise SettingError(
            f"--moves has {counted(len(words), 'card')}, but each round needs six: seat 0's three and then seat 1's, "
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
                raise SettingError(f"--moves: round {state.round}, seat {seat}, {quoted(typed)}: {error}") from None
        state.play(moves)
    return state
