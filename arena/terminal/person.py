"""A person at the keyboard, as the referee's player. People have no clock, and a typing error costs them nothing."""

from functools import cached_property

from arena.games.solver import Solver
from arena.referee.player import Player, Reply, Turn
from arena.terminal.screen import LineCutError
from arena.terminal.session import QUIT_WORDS, Quit, TerminalSession
from arena.text import shorten


class Person(Player):
    def __init__(self, session: TerminalSession, seat: int) -> None:
        self._session = session
        self._seat = seat

    def move(self, turn: Turn) -> Reply:
        session, seat = self._session, self._seat
        session.begin_turn(seat)
        question = f"{session.names[seat]}, {session.game.ask(session.state, seat)}"
        if len(session.people) > 1 and session.game.unseen(session.state, seat):
            with session.screen.hidden_input():
                return Reply(self._ask(f"{question} (typing is hidden): ", turn))
        return Reply(self._ask(f"{question}: ", turn))

    def _ask(self, prompt: str, turn: Turn) -> str:
        session, screen = self._session, self._session.screen
        while True:
            try:
                typed = session.read(prompt, is_long=turn.example is not None)
            except LineCutError as error:
                screen.show(str(error), style="red")
                continue
            # A game may have a move that is spelled like a command, and then the move wins.
            command = None if typed in turn.known_moves else typed.lower()
            if command in QUIT_WORDS:
                raise Quit("The game was left unfinished.")
            if command in ("help", "?"):
                screen.show(*self._help(turn))
            elif command == "hint":
                screen.show(self._hint(), style="green")
            elif typed or turn.example is not None:
                try:
                    return session.game.read_move(session.state, self._seat, typed)
                except ValueError as error:
                    screen.show(shorten(str(error), 1000) or "That is not a legal move.", style="red")

    def _help(self, turn: Turn) -> list[str]:
        game = self._session.game
        moves = shorten(" ".join(turn.known_moves), 66 if game.primer and turn.legal else 10_000)
        return [
            *(game.primer or game.summary).splitlines(),
            f"Legal moves: {moves}" if turn.legal else f"An example of a move: {moves or 'an empty line'}",
            "`hint` suggests a move and `quit` leaves. The full rules: `arena rules GAME`.",
        ]

    def _hint(self) -> str:
        session = self._session
        if session.screen.interactive and self._solver:
            session.screen.show("Working it out...", style="dim")
        exact = self._solver and self._solver.hint(session.setup.options, session.moves, self._seat)
        return exact or session.game.advise(session.state, self._seat) or "This game has no hints."

    @cached_property
    def _solver(self) -> Solver | None:
        return self._session.game.solver()
