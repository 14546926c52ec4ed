"""False time-outs with four workers to a core, by the fair clock and by a wall clock: `python -m benchmarks.clock`.

Each game is one move by each of two bots. A bot computes for a fixed amount of its own CPU time, or sleeps.
"""

from dataclasses import replace
from pathlib import Path

import click

from arena.entries.entry import Entry
from arena.entries.snapshot import take_snapshot
from arena.games.registry import GameCode, load_game
from arena.hosting.cores import usable_cores
from arena.hosting.guards import find_guards
from arena.hosting.workspace import Workspace
from arena.referee.limits import Limits
from arena.referee.player import Greeting
from arena.runners.job import Job, RunContext
from arena.runners.local import LocalRunner
from arena.tournament.seeds import Seeds
from benchmarks.measuring import show

BOTS = Path(__file__).parents[1] / "tests" / "bots" / "honest"


def time_outs(bot: str, share: float, games: int, limit: float, fair: bool = True) -> int:
    """In how many games a bot that takes `share` of the move limit ran out of time."""
    seeds = Seeds(1, load_game("remainder"), {"target": 100, "divisors": [3, 7]})
    limits, guards = Limits(move=limit), replace(find_guards("required"), fair_clock=fair)
    greeting = Greeting("remainder", 0, 2, 0, seeds.options(1), limits)
    with (
        Workspace() as workspace,
        LocalRunner(RunContext(GameCode("remainder"), greeting, guards, workspace.root), 4 * usable_cores()) as runner,
    ):
        snapshot = take_snapshot(Entry(bot, BOTS / f"{bot}.py", args=(str(share * limit),)), workspace.root)
        for _, failure in runner.admit([snapshot]):
            if failure:
                raise failure
        jobs = (Job(seeds.single("ab", round + 1), (snapshot.version,) * 2, (False, False)) for round in range(games))
        return sum("timeout" in (played.result().forfeits or ()) for some in runner.play(jobs) for played in some)


@click.command()
@click.option("--games", default=2000, show_default=True)
@click.option("--limit", default=0.05, show_default=True, help="Seconds for a move.")
def main(games: int, limit: float) -> None:
    """Count the games with a time-out."""
    false = time_outs("thinks", 0.5, games, limit)
    show("Computes for half its time, fair clock", f"{false} of {games}", "0", not false)
    show("Computes for half its time, wall clock", f"{time_outs('thinks', 0.5, games, limit, fair=False)} of {games}")
    fewer = games // 4
    false = time_outs("naps", 0.5, fewer, limit)
    show("Sleeps for half its time, fair clock", f"{false} of {fewer}", "0", not false)
    for bot, does in (("thinks", "Computes"), ("naps", "Sleeps")):
        caught = time_outs(bot, 2, fewer, limit)
        show(f"{does} for double its time, fair clock", f"{caught} of {fewer}", "all", caught == fewer)


if __name__ == "__main__":
    main()
