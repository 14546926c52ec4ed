"""A person at the keyboard, as the referee's player. People have no clock, and a slip costs them nothing."""

from collections.abc import Sequence
from functools import cached_property

from arena.games.solver import Solver
from arena.referee.player import Player, Reply, Turn
from arena.terminal.sitting import QUIT, Quit, Sitting
from arena.text import shorten


class Person(Player):
    def __init__(self, sitting: Sitting, seat: int) -> None:
        self._sitting = sitting
        self._seat = seat

    def move(self, turn: Turn) -> Reply:
        sitting, seat = self._sitting, self._seat
        sitting.begin_turn(seat)
        question = f"{sitting.name(seat)}, {sitting.game.ask(sitting.state, seat)}"
        if len(sitting.people) > 1 and sitting.game.unseen(sitting.state, seat):
            with sitting.screen.unseen():
                return Reply(self._ask(f"{question} (typing is hidden): ", turn.legal))
        return Reply(self._ask(f"{question}: ", turn.legal))

    def _ask(self, prompt: str, legal: Sequence[str]) -> str:
        sitting, screen = self._sitting, self._sitting.screen
        while True:
            typed = sitting.read(prompt)
            # A game may have a move that is spelled like a command, and then the move wins.
            command = None if typed in legal else typed.lower()
            if command in QUIT:
                raise Quit("The game was left unfinished.")
            if command in ("help", "?"):
                screen.say(*self._help(legal))
            elif command == "hint":
                screen.say(self._hint(), style="green")
            elif typed:
                try:
                    return sitting.game.read_move(sitting.state, self._seat, typed)
                except ValueError as slip:
                    screen.say(str(slip), style="red")

    def _help(self, legal: Sequence[str]) -> list[str]:
        game = self._sitting.game
        return [
            *(game.primer or game.summary).splitlines(),
            f"Legal moves: {shorten(' '.join(legal), 66 if game.primer else 10_000)}",
            "`hint` suggests a move and `quit` leaves. The full rules: `arena rules GAME`.",
        ]

    def _hint(self) -> str:
        sitting = self._sitting
        if sitting.screen.live and self._solver:
            sitting.screen.say("Working it out...", style="dim")
        exact = self._solver and self._solver.hint(sitting.setup.options, sitting.moves, self._seat)
        return exact or sitting.game.advise(sitting.state, self._seat) or "This game has no hints."

    @cached_property
    def _solver(self) -> Solver | None:
        return self._sitting.game.solver()
