"""A plug-in game with chance and no secrets: each seat calls a coin, and everyone sees it fall."""

from arena.games import Game, State


class Calls(State):
    def __init__(self, chance):
        super().__init__(2)
        self.chance, self.turn = chance, 0

    def to_move(self):
        return [self.turn] if self.turn < 2 else []

    def legal(self, seat):
        return ["heads", "tails"]

    def view(self, seat):
        return [f"tosses {self.turn}"]

    def apply(self, moves):
        side = self.chance.choice(["heads", "tails"])
        self.events.append(f"fell {side}")
        self.scores[self.turn] += moves[self.turn] == side
        self.turn += 1


class Coin(Game):
    name = "coin"
    hidden_deal = True

    def start(self, options, seats, chance):
        return Calls(chance)
