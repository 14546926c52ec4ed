"""The rules of Skirmish. A move is many orders, so it is parsed instead of listed."""

from collections import Counter
from dataclasses import dataclass

from arena.games import Secret, State

STEPS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
HEALTH = 3
SIGHT = [(x, y) for x in range(-3, 4) for y in range(-3, 4) if abs(x) + abs(y) <= 3]


@dataclass
class Unit:
    cell: tuple[int, int]
    health: int = HEALTH

    def after(self, direction):
        return self.cell[0] + STEPS[direction][0], self.cell[1] + STEPS[direction][1]


class Battle(State):
    def __init__(self, size, units, turns, chance):
        super().__init__(2)
        self.size, self.turns = size, turns
        self.flags = [(size // 2, y) for y in (1, size // 2, size - 2)]
        self.armies = []  # For each seat, its units by name.
        for columns in (range(size // 3), range(size - size // 3, size)):
            home = [(x, y) for x in columns for y in range(size)]
            chance.shuffle(home)
            self.armies.append({str(number): Unit(cell) for number, cell in enumerate(sorted(home[:units]))})

    def on_board(self, cell):
        return min(cell) >= 0 and max(cell) < self.size

    def in_sight(self, seat):
        return {(unit.cell[0] + x, unit.cell[1] + y) for unit in self.armies[seat].values() for x, y in SIGHT}

    def enemies(self, seat):
        """Those in sight, sorted by cell: the order of their names would tell which is which."""
        seen = self.in_sight(seat)
        return sorted((*unit.cell, unit.health) for unit in self.armies[1 - seat].values() if unit.cell in seen)

    def to_move(self):
        return [] if self.termination else [0, 1]

    def legal(self, seat):
        return None

    def parse(self, seat, text):
        orders = {}
        for order in text.lower().split():
            name, _, direction = order.partition(":")
            if direction not in STEPS:
                raise ValueError(f"{order} is no order; write a unit and one of n, e, s, w, such as 3:n")
            if name not in self.armies[seat]:
                raise ValueError(f"you have no unit {name}")
            if name in orders:
                raise ValueError(f"unit {name} has two orders")
            orders[name] = direction
        return " ".join(f"{name}:{orders[name]}" for name in self.armies[seat] if name in orders)

    def sample(self, seat, chance):
        return " ".join(f"{name}:{chance.choice(list(STEPS))}" for name in self.armies[seat])

    def view(self, seat):
        return [
            f"turns {self.turns}",
            "scores {} {}".format(*self.scores),
            *(f"flag {x} {y}" for x, y in self.flags),
            *("unit {} {} {} {}".format(name, *unit.cell, unit.health) for name, unit in self.armies[seat].items()),
            *(f"enemy {x} {y} {health}" for x, y, health in self.enemies(seat)),
        ]

    def apply(self, moves):
        standing = [{unit.cell: unit for unit in army.values()} for army in self.armies]
        steps = []
        for seat, move in moves.items():
            for name, direction in (order.split(":") for order in move.split()):
                unit = self.armies[seat][name]
                cell = unit.after(direction)
                if cell in standing[1 - seat]:
                    standing[1 - seat][cell].health -= 1
                elif self.on_board(cell) and cell not in standing[seat]:
                    steps.append((unit, cell))
        wanted = Counter(cell for _, cell in steps)
        for unit, cell in steps:
            if wanted[cell] == 1:
                unit.cell = cell
        self.end_turn()

    def end_turn(self):
        self.turns -= 1
        for seat, army in enumerate(self.armies):
            for name in [name for name, unit in army.items() if unit.health <= 0]:
                del army[name]
                self.events.append(Secret(seat, f"lost {name}"))
            self.scores[seat] += sum(unit.cell in self.flags for unit in army.values())
        if not all(self.armies):
            for seat, army in enumerate(self.armies):
                self.scores[seat] += len(self.flags) * self.turns if army else 0
            self.termination = "an army is destroyed"
        elif not self.turns:
            self.termination = "no turns left"
