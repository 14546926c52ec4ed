"""The referee's CPU time for each order of a many-unit game, as the armies and the game grow.

Both seats of examples/skirmish play the example move, in this process. Usage: python -m benchmarks.orders
"""

import time
from pathlib import Path

from arena.games.registry import load_game
from arena.referee.limits import Limits
from arena.referee.match import play
from arena.referee.player import Player, Reply
from arena.referee.record import Setup

SIZES = [(10, 200), (50, 200), (250, 200), (50, 50), (50, 800)]


class Example(Player):
    """Plays the example, and counts its turns and orders."""

    turns = orders = 0

    def move(self, turn):
        self.turns += 1
        self.orders += len(turn.example.split())
        return Reply(turn.example)


def main():
    game = load_game(str(Path(__file__).parents[1] / "examples" / "skirmish"))
    print("units  turns  steps  orders  seconds  µs an order")
    for units, turns in SIZES:
        setup = Setup("orders", 1, {"size": 99, "units": units, "turns": turns}, 0, ("a", "b"), (0, 1))
        players, began = [Example(), Example()], time.process_time()
        play(game, setup, players, Limits(), None)
        seconds, orders = time.process_time() - began, sum(player.orders for player in players)
        print(f"{units:5}  {turns:5}  {players[0].turns:5}  {orders:6}  {seconds:7.2f}  {seconds / orders * 1e6:11.1f}")


if __name__ == "__main__":
    main()
