"""Skirmish: two armies fight for three flags in fog. The rules are in battle.py, and the drawing is here."""

from pathlib import Path

from battle import HEALTH, STEPS, Battle

from arena.games import Game, Scene, WholeNumber


class Skirmish(Game):
    name = "skirmish"
    summary = "Give orders to an army, and hold the flags in the fog."
    rules = (Path(__file__).parent / "rules.md").read_text()
    primer = "Give each unit at most one order, such as `0:e 3:n`. Step onto a flag to score, or at an enemy to hit it."
    hidden_deal = True  # The armies are placed by chance.
    options = {
        "size": WholeNumber(11, "the board's width and height, an odd number", least=5, most=99),
        "units": WholeNumber(8, "the units in each army", least=1, most=1000),
        "turns": WholeNumber(40, "how long a game may last", least=1, most=1000),
    }

    def check(self, settings, seats):
        size = settings["size"]
        if size % 2 == 0:
            raise ValueError("size must be odd, so that the flags are in the middle")
        if settings["units"] > size // 3 * size:
            raise ValueError(f"a board of size {size} has room for {size // 3 * size} units in each army")

    def start(self, options, seats, chance):
        return Battle(options["size"], options["units"], options["turns"], chance)

    def scene(self, state, viewer):
        scene = Scene(state.size, state.size, caption=f"Turns left: {state.turns}")
        for seat, score in enumerate(state.scores):
            scene.side(seat, f"Score: {score}")
        if viewer is not None:
            seen = state.in_sight(viewer)
            for cell in [(x, y) for y in range(state.size) for x in range(state.size) if (x, y) not in seen]:
                scene.square(*cell, "fog")
        for x, y in state.flags:
            scene.square(x, y, "highlight")
            scene.line([(x - 0.2, y + 0.35), (x - 0.2, y - 0.35)], size=0.05)
            scene.polygon([(x - 0.2, y - 0.35), (x + 0.3, y - 0.17), (x - 0.2, y)], "red")
        for x, y, health in [] if viewer is None else state.enemies(viewer):
            draw_unit(scene, x, y, 1 - viewer, health)
        for seat in (0, 1) if viewer is None else (viewer,):
            for name, unit in state.armies[seat].items():
                draw_unit(scene, *unit.cell, seat, unit.health)
                scene.text(*unit.cell, name, size=0.4)
                # A click on a unit and one on its neighbour add an order to the move.
                for direction in STEPS if seat == viewer else ():
                    if state.on_board(unit.after(direction)):
                        scene.click(f"{name}:{direction}", unit.cell, unit.after(direction))
        return scene


def draw_unit(scene, x, y, seat, health):
    scene.circle(x, y, seat, size=0.7)
    scene.line([(x - 0.35, y + 0.42), (x - 0.35 + 0.7 * health / HEALTH, y + 0.42)], "green", size=0.08)
