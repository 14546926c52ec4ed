"""Runs the conformance check on every game in OpenSpiel's registry, each in a bounded process of its own.

python -m benchmarks.openspiel [--games N] [NAME...]
"""

import argparse
import os
import resource
import signal
import subprocess
import sys
from collections import defaultdict

import pyspiel

from arena.games.conformance import ConformanceError, check_game
from arena.games.openspiel.game import VERSION, refusal
from arena.games.registry import load_game

CPU_SECONDS = 120
MEMORY = 2 * 2**30
WORKS = "work"


def may_know(state, seat):
    """What OpenSpiel itself grants a seat. Names of actions, events and drawings must add nothing to it."""
    spiel = state.spiel
    if not state.hidden:
        return spiel.history(), str(spiel)
    own = [step.action for step in spiel.full_history() if step.player == seat]
    return state.sights(seat), own, spiel.legal_actions(seat), spiel.is_terminal() and spiel.returns()


def check_here(title: str, games: int) -> None:
    for limit, most in ((resource.RLIMIT_CPU, CPU_SECONDS), (resource.RLIMIT_DATA, MEMORY), (resource.RLIMIT_CORE, 0)):
        resource.setrlimit(limit, (most, most))
    try:
        check_game(load_game(f"openspiel:{title}"), may_know=may_know, games=games)
    except ConformanceError as error:
        print(error)
        sys.exit(1)


def check_apart(title: str, games: int) -> str | None:
    done = subprocess.run(
        [sys.executable, "-m", __spec__.name, "--here", "--games", str(games), title], capture_output=True, text=True
    )
    if done.returncode < 0:
        return signal.strsignal(-done.returncode)
    return (done.stdout or done.stderr).strip() if done.returncode else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="by default, every game")
    parser.add_argument("--games", type=int, default=1, help="random games of each, at each number of seats in turn")
    parser.add_argument("--here", action="store_true", help="check one game in this process")
    arguments = parser.parse_args()
    if arguments.here:
        return check_here(arguments.names[0], arguments.games)
    os.nice(19)
    kinds = [kind for kind in pyspiel.registered_games() if not arguments.names or kind.short_name in arguments.names]
    outcomes, failures = defaultdict(list), 0
    for kind in kinds:
        if reason := refusal(kind):
            outcomes[f"refused, as {reason}"].append(kind.short_name)
        elif fault := check_apart(kind.short_name, arguments.games):
            failures += 1
            print(f"FAILS {kind.short_name}: {fault}", flush=True)
        else:
            outcomes[WORKS].append(kind.short_name)
    print(f"{VERSION}: {len(outcomes[WORKS])} of {len(kinds)} games work; {failures} accepted games fail (target: 0)")
    for outcome, names in sorted(outcomes.items(), key=lambda item: -len(item[1])):
        print(f"\n{len(names)} {outcome}: {', '.join(names)}")
    return sys.exit(bool(failures))


if __name__ == "__main__":
    main()
