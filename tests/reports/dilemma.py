"""The prisoner's dilemma, in which the score is what counts."""

from arena.games import Game, NumberPerRound, State


class Round(State):
    def __init__(self, turns):
        super().__init__(2)
        self.turns = turns

    def to_move(self):
        return [0, 1] if self.turns else []

    def legal(self, seat):
        return ["share", "take"]

    def view(self, seat):
        return [f"turns {self.turns}"]

    def apply(self, moves):
        self.turns -= 1
        for seat in (0, 1):
            self.scores[seat] += 10 * (moves[1 - seat] == "share") + (moves[seat] == "take")


class Dilemma(Game):
    name = "dilemma"
    rank_by = "score"
    options = {"turns": NumberPerRound("1..30", "How many turns.", least=1, most=100)}  # noqa: RUF012

    def start(self, options, seats, chance):
        return Round(options["turns"])
