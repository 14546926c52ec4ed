"""Tron for two to four: everyone moves at once and leaves a wall behind. The last to crash wins."""

from pathlib import Path

from arena.games import Files, Game, Scene, State

MAPS = Files("maps/*", "the board")
STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def after(cell, move):
    return cell[0] + STEPS[move][0], cell[1] + STEPS[move][1]


def read_map(name, seats):
    """Each cell's mark: `#` is a wall, `.` is free, and a digit is where that seat starts."""
    cells = {(x, y): mark for y, row in enumerate(MAPS.read(name).split()) for x, mark in enumerate(row)}
    for seat in range(seats):
        if list(cells.values()).count(str(seat)) != 1:
            raise ValueError(f"the map {name} must have one {seat}, where seat {seat} starts")
    return cells


class Race(State):
    def __init__(self, seats, cells):
        super().__init__(seats)
        self.width, self.height = (1 + max(axis) for axis in zip(*cells, strict=True))
        self.trails = [[cell] for seat in range(seats) for cell, mark in cells.items() if mark == str(seat)]
        self.walls = [cell for cell, mark in cells.items() if mark == "#"]
        self.free = cells.keys() - self.walls - {trail[0] for trail in self.trails}
        self.alive = list(range(seats))

    def to_move(self):
        return self.alive if len(self.alive) > 1 else []

    def legal(self, seat):
        return list(STEPS)  # A crash is a legal move, so it loses the game but is no forfeit.

    def view(self, seat):
        rows = ["".join("." if (x, y) in self.free else "#" for x in range(self.width)) for y in range(self.height)]
        heads = ["head {} {} {}".format(other, *self.trails[other][-1]) for other in self.alive]
        return [f"row {row}" for row in rows] + heads

    def apply(self, moves):
        targets = {seat: after(self.trails[seat][-1], move) for seat, move in moves.items()}
        self.alive = []
        for seat, cell in sorted(targets.items()):
            if cell in self.free and list(targets.values()).count(cell) == 1:
                self.alive.append(seat)
                self.trails[seat].append(cell)
                self.scores[seat] += 1
            else:
                self.events.append(f"crashed {seat}")
        self.free -= {self.trails[seat][-1] for seat in self.alive}
        if len(self.alive) < 2:
            self.termination = "one rider is left" if self.alive else "the last riders crashed together"

    def forfeit(self, seats):
        self.alive = [seat for seat in self.alive if seat not in seats]
        return True


class Tron(Game):
    name = "tron"
    summary = "Leave a wall behind you, and be the last to crash."
    rules = (Path(__file__).parent / "rules.md").read_text()
    seats = range(2, 5)
    options = {"map": MAPS}

    def check(self, settings, seats):
        for name in settings["map"] if isinstance(settings["map"], list) else [settings["map"]]:
            read_map(name, seats)

    def start(self, options, seats, chance):
        return Race(seats, read_map(options["map"], seats))

    def scene(self, state, viewer):
        scene = Scene(state.width, state.height)
        for x, y in state.walls:
            scene.square(x, y, "grey")
        for seat, trail in enumerate(state.trails):
            scene.line(trail, seat, size=0.5)
            scene.circle(*trail[-1], seat)
        if viewer in state.to_move():
            for move in STEPS:
                scene.click(move, after(state.trails[viewer][-1], move))
        return scene
