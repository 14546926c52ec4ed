"""One game at one screen: what is shown after each step, and what is kept from whom."""

from collections import deque
from collections.abc import Sequence

from arena.games import Game, State
from arena.games.interface import shows_secrets
from arena.games.seat_names import has_labels, with_named_labels, with_names
from arena.referee.match import Step
from arena.referee.record import Record, Setup
from arena.terminal.screen import Screen

QUIT_WORDS = ("quit", "exit", "q")
_SPARE_LINES = 6
"""Room on a page for the margins, the question, and the narration of one more step."""
_MAX_TYPED_AHEAD_BYTES = 1000


class Quit(Exception):
    """Someone left before the end. The message says how."""


class TerminalSession:
    """The referee's watcher for a game in which the seats of `people` are played from the keyboard."""

    state: State

    def __init__(self, game: Game, setup: Setup, names: Sequence[str], people: Sequence[int], screen: Screen) -> None:
        self.game = game
        self.setup = setup
        self.names = names
        self.people = people
        self.screen = screen
        self.moves: list[str] = []
        self._public_lines: list[str] = []
        """Lines for everyone that are not yet shown."""
        self._private_lines: dict[int, list[str]] = {seat: [] for seat in people}
        self._final_viewer = people[0] if len(people) == 1 else None
        """Whose view the end is shown in. Several people read it together, and have nothing left to hide."""
        self._typed_ahead: deque[str] = deque()
        # A game that does not say may have secrets. Waiting to find out could leave a secret move on the screen.
        self._paged = screen.interactive and game.has_secrets is None and len(people) > 1
        """Whether each page replaces the last, so that nobody can scroll back to a secret."""

    def watch(self, step: Step) -> None:
        self.state = step.state
        self.moves += [move.move for move in step.moves]
        if self.screen.interactive and self.people and not self._paged:
            self._paged = shows_secrets(self.game, step.state, step.since)
        if step.number == 0 and not self._paged:
            self._show_heading()
        self._sort_narration(step)
        if not self._paged:
            self._show_public_lines()
        elif not step.over:
            self._pause_if_needed()

    def begin_turn(self, seat: int) -> None:
        """Show `seat` the position. If only that seat may see it, the others look away first."""
        drawing = list(self.game.draw(self.state, seat))
        if self._private_lines[seat] or not self._same_view_for_all():
            if self.screen.interactive:
                self._paged = True
                self._show_page(())
                self._pause(f"{self.names[seat]}, press Enter when nobody else is looking. ")
            self._public_lines += self._private_lines[seat]
            self._private_lines[seat] = []
        self._show_page(drawing)

    def read(self, prompt: str, is_long: bool = False) -> str:
        typed = self._typed_ahead.popleft() if self._typed_ahead else self.screen.read(prompt, is_long)
        if typed is None:
            raise Quit("The input ended before the game did.")
        return typed

    def show_result(self, record: Record) -> None:
        self._show_public_lines()
        self._draw(self.game.draw(self.state, self._final_viewer))
        standings = sorted(enumerate(record.players), key=lambda pair: pair[1].rank)
        for seat, player in standings:
            forfeit = ", forfeited" if player.forfeit else ""
            self.screen.show(f"{player.rank}. {self.names[seat]}: {player.score:,}{forfeit}")
        if record.termination:
            self.screen.show(f"The game ended: {record.termination}.")
        first = [self.names[seat] for seat, player in standings if player.rank == 1 and not player.forfeit]
        sentence = f"{first[0]} wins." if first else "Nobody wins."
        self.screen.show(f"A draw between {' and '.join(first)}." if len(first) > 1 else sentence, style="bold")

    def _sort_narration(self, step: Step) -> None:
        """Sort the narration of a step into what all the people may read, and what only one may."""
        viewers: Sequence[int | None] = self.people if self.people and not step.over else [self._final_viewer]
        narrations = [self._narration(viewer, step.since) for viewer in viewers]
        shared = [line for line in narrations[0] if all(line in narration for narration in narrations)]
        self._public_lines += shared
        self._public_lines += [
            f"{self.names[seat]}, {forfeit.reason}: {forfeit.detail}" for seat, forfeit in step.forfeits.items()
        ]
        movers = [move.seat for move in step.moves]
        for seat, narration in zip(self.people, narrations, strict=False):
            # The others need not look away just so that a person can read what they have typed.
            if seat not in movers or not self._same_view_for_all():
                self._private_lines[seat] += [line for line in narration if line not in shared]

    def _narration(self, viewer: int | None, since: int) -> list[str]:
        return [with_names(sentence, self.names) for sentence in self.game.narrate(self.state, viewer, since)]

    def _pause_if_needed(self) -> None:
        """Stop for what is shown only for a moment, and before a run of bots' moves outgrows the screen."""
        if glimpse := self.game.glimpse(self.state):
            self._show_page(glimpse)
            self._pause("Remember what you can, then press Enter. ")
        elif self._public_lines and set(self.people).isdisjoint(self.state.to_move()):
            drawing = self.game.draw(self.state, self.people[0]) if self._same_view_for_all() else ()
            if len(self._public_lines) + len(drawing) + _SPARE_LINES > self.screen.console.height:
                self._show_page(drawing)
                self._pause("Press Enter to go on. ")

    def _same_view_for_all(self) -> bool:
        return len({tuple(self.game.draw(self.state, seat)) for seat in self.people}) == 1

    def _show_heading(self) -> None:
        numbered = [f"{name} in seat {seat}" for seat, name in enumerate(self.names)]
        drawing = self.game.draw(self.state, self.people[0] if self.people else None)
        seats = self.names if has_labels(drawing) else numbered
        self.screen.show(f"{self.game.name}: {', '.join(seats)}")
        if self.people:
            self.screen.show("Type a move, or help, hint or quit.", style="dim")

    def _show_public_lines(self) -> None:
        self.screen.show(*self._public_lines)
        self._public_lines = []

    def _show_page(self, drawing: Sequence[str]) -> None:
        if self._paged:
            self.screen.wipe()
            self._show_heading()
        self._show_public_lines()
        self._draw(drawing)

    def _draw(self, drawing: Sequence[str]) -> None:
        self.screen.draw(with_named_labels(drawing, self.names))

    def _pause(self, prompt: str) -> None:
        """Wait for Enter. A move typed here is kept for the next question."""
        typed = self.screen.read(prompt)
        if typed is None or typed.lower() in QUIT_WORDS:
            raise Quit("The game was left unfinished.")
        # The terminal may have cut a longer line, which must not be played.
        if typed and not (self.screen.interactive and len(typed.encode()) > _MAX_TYPED_AHEAD_BYTES):
            self._typed_ahead.append(typed)
