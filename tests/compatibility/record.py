"""Records what a release does, in `releases/VERSION`: `python -m tests.compatibility.record [FOLDER]`.

It records the Arena that is installed, or the checkout that PYTHONPATH names. It needs the full sandbox, and
the serve and chess extras. FOLDER takes the place of `releases`, for a trial.
"""

import csv
import json
import shutil
import signal
import sys
import tempfile
from pathlib import Path

from tests.compatibility import cases, observing, visiting
from tests.compatibility.driving import Arena, credentials
from tests.compatibility.fixtures import RELEASES, read, unpack
from tests.waiting import wait_for
from tests.warm_server import WarmServer

SEED = 2**80 + 1


def main(releases=RELEASES):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # In a background job, its commands would ignore Ctrl-C.
    with tempfile.TemporaryDirectory() as temporary, WarmServer() as warm:
        scratch = Path(temporary)
        version, origin = (
            Arena(scratch).python("-c", "import arena as a; print(a.__version__, a.__file__)").split(" ", 1)
        )
        release = Path(releases).absolute() / version
        if release.exists():
            sys.exit(f"{release} exists, and a release is recorded only once.")
        print(f"Recording {version} from {origin.strip()}")
        project = shutil.copytree(
            Path(__file__).with_name("project"), release / "project", ignore=shutil.ignore_patterns("__pycache__")
        )
        shutil.make_archive(project / "bots/zipped", "zip", project / "bots/zipped")
        shutil.rmtree(project / "bots/zipped")

        def arena(beside=project / "class.csv"):
            return unpack(beside, Path(tempfile.mkdtemp(dir=scratch)), warm)

        for name, (keys, runs) in cases.STORES.items():
            record_tournament(arena(), release / "stores" / name, keys | {"seed": SEED}, runs)
        record_league(arena(), release / "stores/league")
        record_routes(arena(release / "stores/league"), release)
        record_roster(arena(), release / "stores/roster")
        record_roster_routes(arena(release / "stores/roster"), release)
        record_interface(arena(release / "stores/gauntlet"), release / "interface")
        for match in sorted(project.glob("matches/*.yaml")):
            write(release / f"lines/{match.stem}.json", observing.heard(arena(), match.stem), depth=2)


def record_tournament(arena, store, keys, runs):
    if any("from" in bot for bot in keys["bots"] if isinstance(bot, dict)):
        configure(arena, cases.HEAT | {"seed": SEED}, "heat.yaml")
        arena("tournament", "heat.yaml")
        keep(arena, store, "heat.yaml", "heat/results.db*")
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

    while not enough():
        with arena.running("tournament", "cup.yaml", "--quiet"):
            wait_for(enough)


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


def record_roster(arena, store):
    configure(arena, cases.ROSTER | {"rounds": 1})
    rows = csv.DictReader(arena("roster", "cup.yaml", "--tokens", "--format", "csv").splitlines())
    tokens = {f"{row['First name']} {row['Last name']}": row["token"] for row in rows}
    with arena.serving("cup.yaml") as http:
        for name, file in {"Ada Byron": "dice.py", "Zoé Roy": "first.sh", "Sam Lee": "silent.py"}.items():
            source = (arena.folder / "bots" / file).read_bytes()
            receipt = http.post(f"/bots?filename={file}", content=source, headers=credentials(tokens[name])).json()
            assert receipt["accepted"] == (file != "silent.py"), receipt
        visiting.caught_up(http, ["greedy", "Ada Byron", "Zoé Roy"])
    arena("extend", "cup.yaml", "2999-03-05 12:00", "--entrant", "ada@example.org")
    write(store / "tokens.json", tokens)
    record_store(arena, store, cases.ROSTER)


def record_roster_routes(arena, release):
    with arena.serving("cup.yaml") as http:
        answers = visiting.visit(arena, http, read(arena.folder / "tokens.json"), "roster")
    write(release / "league/roster.json", answers, depth=3)


def keep(arena, store, *patterns):
    for file in (file for pattern in patterns for file in arena.folder.glob(pattern)):
        if file.is_file() and "__pycache__" not in file.parts:
            (copy := store / file.relative_to(arena.folder)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)


def record_store(arena, store, keys):
    """Keep the store as it is, with what it shows, and then the games that it goes on to under `keys`."""
    configure(arena, keys)
    keep(arena, store, "cup.yaml", "out/results.db*", "cache/arena/games/**/*")
    records = arena.games("out")
    write(store / "stored.json", observing.games(records))
    if forfeits := arena.games("out", "--forfeits"):
        write(store / "forfeits.json", observing.games(forfeits))
    write(store / "report.json", observing.leaderboard(arena.report("out")))
    game = max(records, key=lambda record: any(player["forfeit"] for player in record["players"]))
    seats = ["file"] if isinstance(keys["game"], dict) else [0, 1]
    sent = {f"{game['id']} {seat}": observing.replayed(arena, "out", game["id"], seat) for seat in seats}
    write(store / "replayed.json", sent, depth=2)
    arena("tournament", "cup.yaml")
    continued = arena.games("out")
    assert len(continued) > len(records)
    write(store / "continued.json", observing.games(continued))


def record_routes(arena, release):
    keys = {name: bot["key"] for name, bot in read(arena.folder / "submissions.json").items()}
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


def configure(arena, keys, file="cup.yaml"):
    """One worker stores games in one order, on which `rating: online` depends."""
    write(arena.folder / file, {"output": "out", "workers": 1, "limits": cases.LIMITS} | keys)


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
    main(*sys.argv[1:])
