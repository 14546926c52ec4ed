"""One game at one screen: what is shown after each step, and what is kept from whom."""

from collections import deque
from collections.abc import Sequence

from arena.games import Game, State
from arena.referee.match import Step
from arena.referee.record import Record, Setup
from arena.terminal.screen import Screen

QUIT = ("quit", "exit", "q")
_SPARE_LINES = 6
"""Room on a page for the margins, the question, and the account of one more step."""


class Quit(Exception):
    """Someone left before the end. The message says how."""


class Sitting:
    """The referee's watcher for a game in which the seats of `people` are played from the keyboard."""

    state: State

    def __init__(self, game: Game, setup: Setup, people: Sequence[int], screen: Screen) -> None:
        self.game = game
        self.setup = setup
        self.people = people
        self.screen = screen
        self.moves: list[str] = []
        self._news: list[str] = []
        """What everyone may read, since the last page."""
        self._private: dict[int, list[str]] = {seat: [] for seat in people}
        self._last_viewer = people[0] if len(people) == 1 else None
        """Whose view the end is shown in. Several people read it together, and have nothing left to hide."""
        self._typed_ahead: deque[str] = deque()
        # Where there is something to remember, each page replaces the last, or anyone could scroll back to it.
        self._paged = screen.live and game.hidden_deal and bool(people)

    def name(self, seat: int) -> str:
        return f"Seat {seat} ({self.setup.bots[seat]})"

    def watch(self, step: Step) -> None:
        self.state = step.state
        self.moves += [move.move for move in step.moves]
        if step.number == 0 and not self._paged:
            self._show_heading()
        self._hear(step)
        if not self._paged:
            self._show_news()
        elif not step.over:
            self._turn_page()

    def begin_turn(self, seat: int) -> None:
        """Show `seat` the position. If that is for its eyes alone, the others look away first."""
        drawing = list(self.game.draw(self.state, seat))
        if self._private[seat] or not self._looks_the_same_to_all():
            if self.screen.live:
                self._paged = True
                self._show_page(())
                self._pause(f"{self.name(seat)}, press Enter when nobody else is looking. ")
            self._news += self._private[seat]
            self._private[seat] = []
        self._show_page(drawing)

    def read(self, prompt: str) -> str:
        typed = self._typed_ahead.popleft() if self._typed_ahead else self.screen.read(prompt)
        if typed is None:
            raise Quit("The input ended before the game did.")
        return typed

    def show_result(self, record: Record) -> None:
        self._show_news()
        self.screen.draw(self.game.draw(self.state, self._last_viewer))
        standings = sorted(enumerate(record.players), key=lambda pair: pair[1].rank)
        for seat, player in standings:
            forfeit = ", forfeited" if player.forfeit else ""
            self.screen.say(f"{player.rank}. {self.name(seat)}: {player.score:,}{forfeit}")
        first = [self.name(seat) for seat, player in standings if player.rank == 1 and not player.forfeit]
        if len(first) > 1:
            self.screen.say(f"A draw between {' and '.join(first)}.", style="bold")
        else:
            self.screen.say(f"{first[0]} wins." if first else "Nobody wins.", style="bold")

    def _hear(self, step: Step) -> None:
        """Sort the account of a step into what all the people may read, and what only one may."""
        viewers: Sequence[int | None] = self.people if self.people and not step.over else [self._last_viewer]
        accounts = [self.game.narrate(self.state, viewer, step.since) for viewer in viewers]
        shared = [line for line in accounts[0] if all(line in account for account in accounts)]
        self._news += map(self._with_name, shared)
        self._news += [f"{self.name(seat)}, {out.reason}: {out.detail}" for seat, out in step.forfeits.items()]
        movers = [move.seat for move in step.moves]
        for seat, account in zip(self.people, accounts, strict=False):
            # Nobody needs the room cleared only to be told what they have just typed.
            if seat not in movers or not self._looks_the_same_to_all():
                self._private[seat] += [line for line in account if line not in shared]

    def _with_name(self, sentence: str) -> str:
        """Say who sits in the seat that a sentence starts with."""
        for seat in range(len(self.setup.bots)):
            if sentence.startswith(f"Seat {seat} "):
                return self.name(seat) + sentence.removeprefix(f"Seat {seat}")
        return sentence

    def _turn_page(self) -> None:
        """Stop for what is shown only for a moment, and before a run of bots' moves outgrows the screen."""
        if glimpse := self.game.glimpse(self.state):
            self._show_page(glimpse)
            self._pause("Remember what you can, then press Enter. ")
        elif self._news and set(self.people).isdisjoint(self.state.to_move()):
            drawing = self.game.draw(self.state, self.people[0]) if self._looks_the_same_to_all() else ()
            if len(self._news) + len(drawing) + _SPARE_LINES > self.screen.height:
                self._show_page(drawing)
                self._pause("Press Enter to go on. ")

    def _looks_the_same_to_all(self) -> bool:
        return len({tuple(self.game.draw(self.state, seat)) for seat in self.people}) == 1

    def _show_heading(self) -> None:
        self.screen.say(f"{self.game.name}: {', '.join(map(self.name, range(len(self.setup.bots))))}")
        if self.people:
            self.screen.say("Type a move, or help, hint or quit.", style="dim")

    def _show_news(self) -> None:
        self.screen.say(*self._news)
        self._news = []

    def _show_page(self, drawing: Sequence[str]) -> None:
        if self._paged:
            self.screen.wipe()
            self._show_heading()
        self._show_news()
        self.screen.draw(drawing)

    def _pause(self, prompt: str) -> None:
        """Wait for Enter. A move typed here is kept for the next question."""
        typed = self.screen.read(prompt)
        if typed is None or typed.lower() in QUIT:
            raise Quit("The game was left unfinished.")
        if typed:
            self._typed_ahead.append(typed)
