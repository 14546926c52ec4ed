"""Records what a release does, in `releases/VERSION`: `python -m tests.compatibility.record`.

It records the Arena that is installed, or the checkout that PYTHONPATH names. It needs the full sandbox.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.compatibility import cases, observing, visiting
from tests.compatibility.driving import Arena, credentials
from tests.compatibility.fixtures import RELEASES, unpack
from tests.waiting import wait_for

SEED = 2**80 + 1


def main():
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        version, origin = (
            Arena(scratch).python("-c", "import arena as a; print(a.__version__, a.__file__)").split(" ", 1)
        )
        release = RELEASES / version
        if release.exists():
            sys.exit(f"{release} exists, and a release is recorded only once.")
        print(f"Recording {version} from {origin.strip()}")
        project = shutil.copytree(
            Path(__file__).with_name("project"), release / "project", ignore=shutil.ignore_patterns("__pycache__")
        )
        shutil.make_archive(project / "bots/zipped", "zip", project / "bots/zipped")
        shutil.rmtree(project / "bots/zipped")

        def arena(beside=project / "auction.py"):
            return unpack(beside, Path(tempfile.mkdtemp(dir=scratch)))

        for name, (keys, runs) in cases.STORES.items():
            record_tournament(arena(), release / "stores" / name, keys | {"seed": SEED}, runs)
        record_league(arena(), release / "stores/league")
        record_routes(arena(release / "stores/league"), release)
        record_interface(arena(release / "stores/gauntlet"), release / "interface")
        for match in sorted(project.glob("matches/*.yaml")):
            write(release / f"lines/{match.stem}.json", observing.heard(arena(), match.stem), depth=2)


def record_tournament(arena, store, keys, runs):
    for run in runs:
        configure(arena, keys | run.keys)
        if run.stop_after:
            stop_in_mid_wave(arena, run.stop_after, keys.get("players", 2))
        else:
            arena("tournament", "cup.yaml", *run.flags)
    record_store(arena, store, keys)
    arena("tournament", "cup.yaml", "--output", "fresh")
    fresh = observing.games(arena.games("fresh"))
    if fresh != observing.games(arena.games("out")):
        write(store / "fresh.json", fresh)


def stop_in_mid_wave(arena, games, seats):
    """A group plays once from each seat, so a number of games that the seats do not divide ends no wave."""

    def enough():
        stored = len(arena.attempt("games", "out", "--format", "jsonl")[1].splitlines())
        return stored >= games and stored % seats

    with arena.running("tournament", "cup.yaml", "--quiet"):
        wait_for(enough)
    assert enough(), "the run stopped too late: delete the release's folder and record again"


def record_league(arena, store):
    def submit(name, file, key=None):
        query, source = {"name": name, "filename": file}, (arena.folder / "bots" / file).read_bytes()
        receipt = http.post("/bots", params=query, content=source, headers=credentials(key=key)).json()
        assert receipt.get("accepted"), receipt
        return {"key": key or receipt["key"], "file": file}

    configure(arena, cases.LEAGUE | {"rounds": 1})
    with arena.serving("cup.yaml") as http:
        bots = {"ann": submit("ann", "first.sh"), "bob": submit("bob", "zipped.zip"), "cat": submit("cat", "dice.py")}
        visiting.caught_up(http, ["greedy", *bots])
        bots["ann"] = submit("ann", "dice.py", bots["ann"]["key"])
        http.patch("/bots?name=cat", json={"withdrawn": True}, headers=credentials(key=bots["cat"]["key"]))
        visiting.caught_up(http, ["greedy", "ann", "bob"])
        for name, bot in bots.items():
            (bot["entry"],) = http.get("/bots", params={"name": name}, headers=credentials(key=bot["key"])).json()
    write(store / "submissions.json", bots)
    record_store(arena, store, cases.LEAGUE)


def record_store(arena, store, keys):
    """Keep the store as it is, with what it shows, and then the games that it goes on to under `keys`."""
    configure(arena, keys)
    (store / "out").mkdir(parents=True)
    shutil.copy(arena.folder / "cup.yaml", store)
    for file in arena.folder.glob("out/results.db*"):
        shutil.copy(file, store / "out")
    if (kept := arena.folder / "cache/arena/games").exists():
        shutil.copytree(kept, store / "cache/arena/games")
    records = arena.games("out")
    write(store / "stored.json", observing.games(records))
    write(store / "report.json", observing.leaderboard(arena.report("out")))
    game = max(records, key=lambda record: any(player["forfeit"] for player in record["players"]))
    sent = {f"{game['id']} {seat}": observing.replayed(arena, "out", game["id"], seat) for seat in (0, 1)}
    write(store / "replayed.json", sent, depth=2)
    arena("tournament", "cup.yaml")
    continued = arena.games("out")
    assert len(continued) > len(records)
    write(store / "continued.json", observing.games(continued))


def record_routes(arena, release):
    keys = {name: bot["key"] for name, bot in json.loads((arena.folder / "submissions.json").read_text()).items()}
    with arena.serving("cup.yaml") as http:
        write(release / "league/routes.json", visiting.routes(http), depth=2)
        for part in visiting.PARTS:
            write(release / f"league/{part}.json", visiting.visit(arena, http, keys, part), depth=3)


def record_interface(arena, folder):
    commands = ["arena", *(f"arena {command}" for command in cases.COMMANDS.split())]
    write(folder / "flags.json", observing.flags(arena, commands))
    write(folder / "exit-codes.json", observing.exit_codes(arena, cases.EXIT_CODES))
    write(folder / "outputs.json", observing.outputs(arena, cases.OUTPUTS), depth=2)
    write(folder / "file-keys.json", observing.file_keys(arena))
    write(folder / "python-names.json", observing.python_names(arena, cases.PYTHON_NAMES))
    write(folder / "builtin-bots.json", observing.builtin_bots(arena))
    arena("tournament", "cup.yaml")
    write(folder / "output-files.json", observing.output_files(arena.folder / "out"), depth=2)


def configure(arena, keys):
    """One worker stores games in one order, on which `rating: online` depends."""
    write(arena.folder / "cup.yaml", {"output": "out", "workers": 1, "limits": cases.LIMITS} | keys)


def write(path, value, depth=1):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(_json(value, depth) + "\n", encoding="utf-8")


def _json(value, depth, indent=""):
    """JSON with a line for each item, down to `depth`."""
    if not (depth and value and isinstance(value, dict | list)):
        return json.dumps(value)
    inner = indent + " "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _json(item, depth - 1, inner) for item in value) + f"\n{indent}]"
    items = (f"{inner}{json.dumps(key)}: {_json(item, depth - 1, inner)}" for key, item in value.items())
    return "{\n" + ",\n".join(items) + f"\n{indent}}}"


if __name__ == "__main__":
    main()
