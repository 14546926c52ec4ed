"""Uses all of `arena.api` and `arena export` beside a `cup.yaml` with results, and prints what they give as JSON."""

import csv
import json
import subprocess
import sys
from pathlib import Path

from arena import api

GAME = {"game": "remainder", "options": {"target": 20, "divisors": 5}, "workers": 1, "limits": {"move": "1 min"}}


def members(result, attributes, streams=""):
    found = {name: getattr(result, name) for name in [*attributes.split(), "warnings"]}
    return found | {name: list(getattr(result, name)()) for name in streams.split()} | {"json": result.to_json()}


def columns(file):
    with open(file, encoding="utf-8-sig", newline="") as rows:
        return dict.fromkeys(next(csv.reader(rows)))


def exported(*words):
    subprocess.run([sys.executable, "-m", "arena", "export", *words], check=True, stdout=subprocess.DEVNULL)
    return dict.fromkeys(path.relative_to(words[-1]).as_posix() for path in Path(words[-1]).rglob("*"))


match = api.match(GAME, "builtin:greedy", {"path": "bots/dice.py"}, option={"target": 21}, seed=1)
compared = api.compare(GAME, "builtin:greedy", "bots/dice.py", max_games=2, seed=1, output="compared")
tuned = api.tune(GAME, "bots/dice.py", param={"depth": (2, 1, 6)}, games=20, seed=1, output="tuned")
cup = api.tournament({"tournaments": ["cup.yaml"]}, output="championship")
given = {
    "match": members(match, "winner seed", "standings games moves"),
    "compare": members(compared, "verdict passed elo interval games forfeits reason seed"),
    "tune": members(tuned, "params start gained games reason seed", "steps"),
    "tune's comparison": members(tuned.comparison, "verdict"),
    "tune's files": dict.fromkeys(path.name for path in Path("tuned").glob("tuning.*")),
    "results": members(compared.results(), "complete path", "standings games moves"),
    "championship": members(cup, "complete path", "standings games"),
    "championship's tournaments": dict.fromkeys(cup.tournaments),
    "championship's columns": columns("championship/leaderboard.csv"),
    "export": exported("cup.yaml", "marks"),
    "grades": columns("marks/grades.csv"),
    "kit": {"practice.yaml": exported("--kit", "cup.yaml", "kit")["practice.yaml"]},
}
print(json.dumps(given, default=str))
