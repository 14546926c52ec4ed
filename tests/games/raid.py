"""A drawn game with free-form moves and fog for the tests: each seat's units step about and pick up coins."""

from arena.games import Game, Scene, State, WholeNumber

STEPS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
MARKUP = "</script><img src=x onerror=alert(1)>"


class Field(State):
    def __init__(self, options, chance):
        super().__init__(2)
        self.size, self.turns = options["size"], options["turns"]
        cells = [(x, y) for y in range(self.size) for x in range(self.size)]
        self.units = [cells[: options["units"]], cells[::-1][: options["units"]]]
        self.coins = {chance.choice(cells) for _ in range(self.size)}

    def sees(self, seat, cell):
        return seat is None or any(abs(cell[0] - x) + abs(cell[1] - y) <= 2 for x, y in self.units[seat])

    def steps(self, seat, unit):
        x, y = self.units[seat][unit]
        ends = {f"{unit}{way}": (x + dx, y + dy) for way, (dx, dy) in STEPS.items()}
        return {order: end for order, end in ends.items() if 0 <= min(end) <= max(end) < self.size}

    def orders(self, seat):
        return {order: end for unit in range(len(self.units[seat])) for order, end in self.steps(seat, unit).items()}

    def to_move(self):
        return [0, 1] if self.turns else []

    def legal(self, seat):
        return None

    def parse(self, seat, text):
        known = self.orders(seat)
        if wrong := [order for order in text.split() if order not in known]:
            raise ValueError(f"{wrong[0]} is no order; write a unit and a way, as in 0s")
        return " ".join(text.split())

    def sample(self, seat, chance):
        return " ".join(chance.choice(list(self.steps(seat, unit))) for unit in range(len(self.units[seat])))

    def view(self, seat):
        things = [("coin", sorted(self.coins)), ("own", self.units[seat]), ("other", self.units[1 - seat])]
        return [f"{kind} {x} {y}" for kind, cells in things for x, y in cells if self.sees(seat, (x, y))]

    def apply(self, moves):
        for seat, move in moves.items():
            ends = self.orders(seat)
            for order in move.split():
                self.units[seat][int(order[:-1])] = ends[order]
            self.scores[seat] += len(self.coins & set(self.units[seat]))
        self.coins -= {*self.units[0], *self.units[1]}
        self.turns -= 1
        self.termination = "" if self.turns else "nightfall"


class Raid(Game):
    name = "raid"
    hidden_deal = True
    options = {  # noqa: RUF012
        "size": WholeNumber(7, "cells each way", least=3, most=200),
        "units": WholeNumber(3, "units a side", least=1, most=5000),
        "turns": WholeNumber(3, "turns in a game", least=1, most=5000),
    }

    def start(self, options, seats, chance):
        return Field(options, chance)

    def scene(self, state, viewer):
        scene = Scene(state.size, state.size, caption=f"{state.turns} turns left {MARKUP}")
        for cell in ((x, y) for y in range(state.size) for x in range(state.size)):
            if not state.sees(viewer, cell):
                scene.square(*cell, "fog")
            elif cell in state.coins:
                scene.circle(*cell, "green", size=0.35)
        for seat, units in enumerate(state.units):
            for unit, cell in enumerate(units):
                if state.sees(viewer, cell):
                    scene.circle(*cell, seat)
                if viewer in (seat, None):
                    scene.text(*cell, unit, size=0.4)
                for order, end in state.steps(seat, unit).items() if seat == viewer else ():
                    scene.click(order, cell, end)
        return scene
