"""A game with no view of its own, in which each seat has a secret word and makes a secret bid."""

from arena.games import Game, Secret, State


class Bidding(State):
    def __init__(self, seats, chance):
        super().__init__(seats)
        self.words = [f"<b>word{chance.below(10**12)}" for _ in range(seats)]
        self.due = list(range(seats))
        self.events += [Secret(seat, f"dealt {word}") for seat, word in enumerate(self.words)]

    def to_move(self):
        return self.due[:1]

    def legal(self, seat):
        return [f"low{seat}", f"high{seat}"]

    def view(self, seat):
        return [f"holding {self.words[seat]}"]

    def apply(self, moves):
        seat = self.due.pop(0)
        self.scores[seat] = int(moves[seat].startswith("high")) if self.due else 0.5

    def forfeit(self, seats):
        self.due = [seat for seat in self.due if seat not in seats]
        return True


class Auction(Game):
    name = "auction"
    rules = "# Auction\n\nBid <script>high</script>, and see [this](javascript:alert(1))."
    seats = range(2, 4)
    hidden_deal = True

    def start(self, options, seats, chance):
        return Bidding(seats, chance)
