"""A game for three seats that all move at once, so that two of them can forfeit together."""

from arena.games import Game, State


class Bidding(State):
    def __init__(self, seats):
        super().__init__(seats)
        self.turns = 2

    def to_move(self):
        return list(range(len(self.scores))) if self.turns else []

    def legal(self, seat):
        return ["1", "2", "3"]

    def view(self, seat):
        return [f"turns {self.turns}"]

    def apply(self, moves):
        self.turns -= 1
        for seat, bid in moves.items():
            self.scores[seat] += int(bid) / 16


class Bids(Game):
    name = "bids"
    seats = range(3, 4)

    def start(self, options, seats, chance):
        return Bidding(seats)
