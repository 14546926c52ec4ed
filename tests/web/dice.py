"""A game of chance with no secrets: each seat rolls a die three times, in full view."""

from arena.games import Game, State


class Rolling(State):
    def __init__(self, seats, chance):
        super().__init__(seats)
        self.rolls = [1 + chance.below(6) for _ in range(3 * seats)]

    def to_move(self):
        return [len(self.rolls) % 2] if self.rolls else []

    def legal(self, seat):
        return ["roll"]

    def view(self, seat):
        return ["scores " + " ".join(map(str, self.scores))]

    def apply(self, moves):
        [seat] = moves
        self.scores[seat] += self.rolls.pop()
        self.events.append(f"rolled {seat}")


class Dice(Game):
    name = "dice"
    hidden_deal = True

    def start(self, options, seats, chance):
        return Rolling(seats, chance)
