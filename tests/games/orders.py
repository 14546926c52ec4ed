"""A game with free-form moves for the tests: each seat orders its units to take 0 to 4 steps."""

from arena.games import Game, State, WholeNumber


class March(State):
    def __init__(self, seats, options, chance):
        super().__init__(seats)
        self.units, self.turns, self.chance = options["units"], options["turns"], chance

    def to_move(self):
        return range(len(self.scores)) if self.turns else []

    def legal(self, seat):
        return ["rest"] if self.turns == 2 else None

    def parse(self, seat, text):
        orders = text.lower().split()
        if len(orders) > self.units:
            raise ValueError(f"there are only {self.units} units")
        if wrong := [order for order in orders if order not in ("u0", "u1", "u2", "u3", "u4")]:
            raise ValueError(f"{wrong[0]} is no order")
        return " ".join(orders)

    def sample(self, seat, chance):
        return " ".join(f"u{chance.below(5)}" for _ in range(chance.below(self.units + 1)))

    def view(self, seat):
        return [f"turns {self.turns}"]

    def apply(self, moves):
        wind = self.chance.below(1000)
        for seat, move in moves.items():
            self.scores[seat] += sum(int(order[1]) for order in move.split() if order != "rest")
        self.events.append(f"wind {wind}")
        self.turns -= 1
        self.termination = "" if self.turns else "nightfall"


class Orders(Game):
    name = "orders"
    hidden_deal = True
    options = {  # noqa: RUF012
        "units": WholeNumber(3, "units a side", least=1, most=100_000),
        "turns": WholeNumber(4, "turns in a game", least=1, most=1000),
    }

    def start(self, options, seats, chance):
        return March(seats, options, chance)
