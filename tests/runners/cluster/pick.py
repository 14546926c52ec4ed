"""Each seat picks a number, and the higher wins."""

from arena.games import Game, State

NUMBERS = ["1", "2", "3"]


class Picks(State):
    turn = 0

    def to_move(self):
        return [self.turn] if self.turn < 2 else []

    def legal(self, seat):
        return NUMBERS

    def view(self, seat):
        return []

    def apply(self, moves):
        self.scores[self.turn] = int(moves[self.turn])
        self.turn += 1


class Pick(Game):
    name = "pick"

    def start(self, options, seats, chance):
        return Picks(seats)
