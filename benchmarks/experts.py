"""Measures the builtin experts against greedy and random, in real tournaments at the default limits."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

import click

OPPONENTS = ("greedy", "random")
TARGETS = {
    ("remainder", "greedy"): "least margin from seat 0 at least +8",
    ("remainder", "random"): "least margin from seat 0 at least +8",
    ("twoormore", "greedy"): "score at least 60%",
    ("twoormore", "random"): "score at least 95%",
}


def arena(*words: str | Path) -> str:
    return subprocess.check_output([sys.executable, "-m", "arena", *words], text=True, stderr=subprocess.DEVNULL)


def play_gauntlet(game: str, games: int, workers: str) -> list[dict]:
    """The records of `games` games against each opponent, half of them from each seat."""
    settings = {
        "game": game,
        "bots": [f"builtin:{name}" for name in ("expert", *OPPONENTS)],
        "format": "gauntlet",
        "challengers": ["expert"],
        "rounds": games // 2,
        "seed": 2**100 + 1,
        "workers": workers,
        "reuse": True,
    }
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "experts.yaml")
        file.write_text(json.dumps(settings))
        arena("tournament", file, "--quiet")
        return [json.loads(line) for line in arena("games", file, "--format", "jsonl").splitlines()]


def summary(records: list[dict], opponent: str) -> str:
    """One row of figures for the expert's games against `opponent`."""
    points, margins, first_seat, times, forfeits = [], [], [], [], 0
    for record in records:
        names = [player["bot"] for player in record["players"]]
        if opponent in names:
            seat = names.index("expert")
            mine, theirs = record["players"][seat], record["players"][1 - seat]
            points.append((1 + theirs["rank"] - mine["rank"]) / 2)
            margins.append(mine["score"] - theirs["score"])
            if seat == 0:
                first_seat.append(margins[-1])
            times += [move["ms"] for move in record["moves"] if move["seat"] == seat]
            forfeits += bool(mine["forfeit"])
    return f"{mean(points):7.1%}{mean(margins):+8.1f}{min(first_seat):+14}{max(times):12.0f}{forfeits:10}"


@click.command()
@click.option("--games", default=1000, show_default=True, help="Games against each opponent.")
@click.option("--workers", default="auto", show_default=True)
def main(games: int, workers: str) -> None:
    print(f"{games:,} games a line.\n")
    print("game       against   score  margin  least, seat 0  slowest ms  forfeits  target")
    for game in ("remainder", "modulo", "twoormore"):
        records = play_gauntlet(game, games, workers)
        for opponent in OPPONENTS:
            target = TARGETS.get((game, opponent), "")
            print(f"{game:11}{opponent:8}{summary(records, opponent)}  {target}".rstrip(), flush=True)


if __name__ == "__main__":
    main()
