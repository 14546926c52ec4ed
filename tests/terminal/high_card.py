"""Two people play a game that has hidden hands and none of the optional views."""

from arena.games import Game, Secret, State
from arena.referee.limits import Limits
from arena.referee.match import play
from arena.referee.record import Setup
from arena.terminal.person import Person
from arena.terminal.screen import Screen
from arena.terminal.session import TerminalSession

CARDS = ("queen", "king")


class Hands(State):
    def __init__(self):
        super().__init__(2)
        self.turn = 0
        self.events += [Secret(seat, f"dealt {card}") for seat, card in enumerate(CARDS)]

    def to_move(self):
        return [self.turn] if self.turn < 2 else []

    def legal(self, seat):
        return ["Bet", "quit"]

    def view(self, seat):
        return [f"card {CARDS[seat]} \x1b[31m"]

    def apply(self, moves):
        self.events.append(f"chose {self.turn} {moves[self.turn]}")
        self.scores[self.turn] += moves[self.turn] == "Bet"
        self.turn += 1


class HighCard(Game):
    name = "highcard"

    def start(self, options, seats, chance):
        return Hands()


if __name__ == "__main__":
    game, setup, screen = HighCard(), Setup("test", 1, {}, 0, ("human", "human"), (0, 0)), Screen({})
    session = TerminalSession(game, setup, ["human", "human 2"], [0, 1], screen)
    record = play(game, setup, [Person(session, 0), Person(session, 1)], Limits(), session.watch)
    screen.restore()
    session.show_result(record)
