"""Tries every game in OpenSpiel's registry: the conformance check, and a tournament of two `builtin:random`.

python -m benchmarks.openspiel [NAME...]
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import pyspiel

from arena.errors import SettingError
from arena.games.adapters.openspiel.game import VERSION
from arena.games.conformance import ConformanceError, check_game
from arena.games.registry import load_game
from arena.games.settings import default_settings
from arena.store.reader import open_results

CPU_SECONDS = 600
MEMORY = 2 * 2**30
OPEN_GAMES, HIDDEN_GAMES = 2, 10
"""Random games for the conformance check. A leak needs more of them to show."""
FASTER_OPTIONS = {
    "bridge": {"use_double_dummy_result": "false"},
    "bridge_uncontested_bidding": {"num_redeals": "1"},
}
"""The check replays each game hundreds of times, and by default these two solve whole deals in each."""
WORKS = "work"


def may_know(state, seat):
    """What OpenSpiel itself grants a seat. Names of actions, events and drawings must add nothing to it."""
    spiel = state.spiel
    if not state.hidden:
        return spiel.history(), str(spiel)
    own = [step.action for step in spiel.full_history() if step.player == seat]
    return state.observations(seat), own, spiel.legal_actions(seat), spiel.is_terminal() and spiel.returns()


def conform_here(title: str) -> None:
    for limit, most in ((resource.RLIMIT_CPU, CPU_SECONDS), (resource.RLIMIT_DATA, MEMORY), (resource.RLIMIT_CORE, 0)):
        resource.setrlimit(limit, (most, most))
    hidden = pyspiel.load_game(title).get_type().information == pyspiel.GameType.Information.IMPERFECT_INFORMATION
    games = HIDDEN_GAMES if hidden and title != "bridge_uncontested_bidding" else OPEN_GAMES
    try:
        check_game(load_game(f"openspiel:{title}"), FASTER_OPTIONS.get(title), may_know=may_know, games=games)
    except ConformanceError as error:
        sys.exit(str(error))


def run(*words: object) -> str | None:
    """Run a module in a process of its own, and return how it failed, if it did."""
    done = subprocess.run([sys.executable, "-m", *map(str, words)], capture_output=True, text=True)
    return f"exit {done.returncode}: {done.stderr.strip()}" if done.returncode else None


def play_tournament(title: str, seats: int) -> str | None:
    """One round at the default options, in which nobody may forfeit and every game must replay."""
    with tempfile.TemporaryDirectory() as folder:
        cup, output = Path(folder, "cup.yaml"), Path(folder, "out")
        bots = [{"name": f"random{seat}", "path": "builtin:random"} for seat in range(seats)]
        keys = {"game": f"openspiel:{title}", "bots": bots, "rounds": 1, "workers": 1, "seed": 1, "output": "out"}
        cup.write_text(json.dumps(keys))
        if problem := run("arena", "tournament", cup, "--quiet"):
            return problem
        with open_results(output) as results:
            games = list(results.results())
        if len(games) != seats or any(game.forfeits for game in games):
            return f"{len(games)} games were played, with the forfeits {[game.forfeits for game in games]}"
        if "could not be replayed" in (output / "arena.log").read_text():
            return "a game does not replay"
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="by default, every game")
    parser.add_argument("--here", action="store_true", help="only check one game's conformance, in this process")
    arguments = parser.parse_args()
    if arguments.here:
        return conform_here(arguments.names[0])
    titles = arguments.names or pyspiel.registered_names()
    outcomes, failures = defaultdict(list), 0
    for title in titles:
        began = time.monotonic()
        try:
            game = load_game(f"openspiel:{title}")
            game.check(default_settings(game), game.seats[0])
        except (SettingError, ValueError) as refusal:
            outcomes[f"refused ({str(refusal).replace(title, 'NAME')})"].append(title)
            continue
        if problem := play_tournament(title, game.seats[0]) or run(__spec__.name, "--here", title):
            failures += 1
            print(f"FAILS {title}: {problem}", flush=True)
        else:
            outcomes[WORKS].append(title)
            print(f"{title} works ({time.monotonic() - began:.0f} s)", file=sys.stderr)
    print(f"{VERSION}: {len(outcomes[WORKS])} of {len(titles)} games work; {failures} accepted games fail (target: 0)")
    for outcome, names in sorted(outcomes.items(), key=lambda item: -len(item[1])):
        print(f"\n{len(names)} {outcome}: {', '.join(names)}")
    return sys.exit(bool(failures))


if __name__ == "__main__":
    main()
