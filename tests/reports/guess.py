"""A plug-in game with secrets and no chance: seat 0 hides a coin in one hand, and seat 1 guesses which."""

from arena.games import Game, Secret, State


class Hands(State):
    def __init__(self):
        super().__init__(2)
        self.hands = []

    def to_move(self):
        return [len(self.hands)] if len(self.hands) < 2 else []

    def legal(self, seat):
        return ["left", "right"]

    def view(self, seat):
        return [f"coin {self.hands[0] if self.hands and seat == 0 else 'unknown'}"]

    def apply(self, moves):
        [(seat, hand)] = moves.items()
        self.hands.append(hand)
        if seat == 0:
            self.events.append(Secret(0, f"hid {hand}", others="hid"))
        else:
            self.scores[hand == self.hands[0]] += 1


class Guess(Game):
    name = "guess"

    def start(self, options, seats, chance):
        return Hands()
