"""A plug-in game with simultaneous moves, chance and secrets."""

from arena.games import Game, Secret, State, WholeNumber


class Sale(State):
    def __init__(self, seats, lots, chance):
        super().__init__(seats)  # Makes self.scores and self.events.
        self.lots, self.chance = lots, chance
        self.bidders = list(range(seats))
        self.coins = [12] * seats
        self.open_lot()

    def open_lot(self):
        self.worth = [1 + self.chance.below(9) for _ in self.coins]

    def to_move(self):
        return self.bidders if self.lots else []

    def legal(self, seat):
        return [str(bid) for bid in range(self.coins[seat] + 1)]

    def view(self, seat):
        return [f"lots {self.lots}", f"worth {self.worth[seat]}", f"coins {self.coins[seat]}"]

    def apply(self, moves):
        bids = {seat: int(move) for seat, move in moves.items()}
        price = max(bids.values())
        buyer = self.chance.choice([seat for seat, bid in bids.items() if bid == price])
        self.coins[buyer] -= price
        self.scores[buyer] += self.worth[buyer]
        self.events.append(Secret(buyer, f"sold {buyer} {price}", others=f"sold {buyer}"))
        self.lots -= 1
        self.open_lot()

    def forfeit(self, seats):
        self.bidders = [seat for seat in self.bidders if seat not in seats]
        return True


class Auction(Game):
    name = "auction"
    summary = "Sealed bids for lots that are worth something else to each bidder."
    rules = """# Auction

You have 12 coins. Each lot is worth 1 to 9 points to you, and nobody else knows how many.
All bid at once. The highest bidder pays and scores; a tie is settled by chance.

- State: `lots N` (still to sell), `worth N`, `coins N`.
- Event: `sold SEAT`. The buyer gets `sold SEAT PRICE`.
"""
    seats = range(2, 7)
    hidden_deal = True
    options = {"lots": WholeNumber(5, "how many lots are sold", least=1, most=100)}  # noqa: RUF012

    def start(self, options, seats, chance):
        return Sale(seats, options["lots"], chance)
