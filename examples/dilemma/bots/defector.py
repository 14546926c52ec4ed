"""Always defects. It is hard to beat, but scores little against a bot that hits back."""

from arena.bot import run

run(lambda view: "defect")
