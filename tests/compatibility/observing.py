"""Reduces what Arena gives to its public part. The recorder and the tests look through the same functions."""

import hashlib
import json
import re
from pathlib import Path

from tests.compatibility.driving import for_each

_WORDING = ("findings", "notes")


def games(records):
    """Game records by id, without timings and wording."""
    return {
        record["id"]: {
            "round": record["round"],
            "options": record["options"],
            "players": [_player(**player) for player in record["players"]],
            "moves": [f"{move['seat']} {move['move']} {move.get('comment', '')}".strip() for move in record["moves"]],
        }
        for record in records
    }


def _player(bot, score, rank, forfeit, **_):
    return [bot, score, rank, forfeit and [forfeit["reason"], forfeit["step"]]]


def leaderboard(report):
    """A report without its wording."""
    kept = {key: value for key, value in report.items() if key not in (*_WORDING, "guards", "missing_guards")}
    return kept | {"excluded": [{"bot": excluded["bot"]} for excluded in report["excluded"]]}


def lines(text):
    """Protocol lines with their ends, and without the time that is left."""
    return re.sub(r"(?m)^clock \d+$", "clock MS", text).splitlines(keepends=True)


def replayed(arena, results, id, seat):
    """The lines that a seat was sent, or for the seat `file` those that a referee program wrote."""
    return lines(arena("replay", results, id, *(["--file"] if seat == "file" else ["--input", seat])))


def heard(arena, match):
    """What the bot in each seat read, in a game under the settings of `matches/MATCH.yaml`."""
    file, folder = f"matches/{match}.yaml", arena.folder / "heard" / match
    folder.mkdir(parents=True)
    seats = int(re.search(r"players: (\d+)", (arena.folder / file).read_text())[1])
    bot = folder / "listener.py"
    bot.write_text((arena.folder / "bots/listener.py").read_text().replace('"@FOLDER@"', repr(str(folder))))
    # A bot has only a moment to read `end`, which a busy machine may not give it.
    for _ in range(5):
        record = json.loads(arena("match", file, *[bot] * seats, "--seed", 2**80 + 1, "--format", "json"))
        sent = [lines((folder / f"{seat}.txt").read_bytes().decode()) for seat in range(seats)]
        if all(
            seat["forfeit"] or (own and own[-1].startswith("end "))
            for seat, own in zip(record["players"], sent, strict=True)
        ):
            break
    return sent


def shape(value, path=""):
    """The path of every key in a JSON value, and the types that it has there. A null has no type."""
    found = {}
    if isinstance(value, dict):
        for key, inner in value.items():
            kind = {bool: "boolean", int: "number", float: "number", str: "string", list: "array", dict: "object"}
            found[f"{path}.{key}"] = {} if inner is None else {kind[type(inner)]: True}
            found |= shape(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            for where, kinds in shape(item, f"{path}[]").items():
                found[where] = found.get(where, {}) | kinds
    return found


def described(schema, document, path=""):
    """The path of every key that a JSON Schema describes, and its fixed words. Definitions may have any names."""
    if "$ref" in schema:
        target = document
        for step in schema["$ref"].split("/")[1:]:
            target = target[step]
        return described(target, document, path)
    parts = [(part, path) for key in ("anyOf", "oneOf", "allOf") for part in schema.get(key, [])]
    parts += [(part, f"{path}.{key}") for key, part in schema.get("properties", {}).items()]
    parts += [(schema["items"], f"{path}[]")] if isinstance(schema.get("items"), dict) else []
    found = dict.fromkeys([f"{path}.{key}" for key in schema.get("properties", {})], True)
    found |= {f"{path}={word}": True for word in schema.get("enum", [])}
    for part, where in parts:
        found |= described(part, document, where)
    return found


def flags(arena, commands):
    """Each command's flags, with the words that each takes if they are fixed."""

    def of(command):
        listed = re.findall(r"(?m)^  ((?:-\w, )?--[\w-]+)(?: \[([\w|]+)\])?", arena(*command.split()[1:], "--help"))
        return {
            flag: dict.fromkeys(re.findall(r"\w+", words), True)
            for names, words in listed
            for flag in names.split(", ")
        }

    return for_each(commands, of)


def exit_codes(arena, commands):
    return for_each(commands, lambda command: arena.attempt(*command.split()[1:])[0])


def outputs(arena, commands):
    """The keys of what each command prints as JSON or JSON Lines, or its columns if it prints CSV."""

    def of(command):
        program, *words = command.split()
        printed = arena.python(*words) if program == "python" else arena.attempt(*words)[1]
        assert printed, f"{command} printed nothing"
        if command.endswith("csv"):
            return {column: place for place, column in enumerate(printed.splitlines()[0].split(","))}
        return shape([*map(json.loads, printed.splitlines())] if command.endswith("jsonl") else json.loads(printed))

    return for_each(commands, of)


def output_files(folder):
    files = {path.name: {} for path in folder.iterdir() if not path.name.startswith((".", "results.db-"))}
    return files | {"leaderboard.json": shape(json.loads((folder / "leaderboard.json").read_text()))}


def file_keys(arena):
    arena("init", "new")
    schema = json.loads((arena.folder / "new/tournaments/tournament.schema.json").read_text())
    return described(schema, schema)


def python_names(arena, names):
    return json.loads(arena.python(Path(__file__).with_name("signatures.py"), *names))


def builtin_bots(arena):
    """The SHA-256 of each file of each bot in `bots/`. A file more would make another version too."""
    bots = Path(arena.python("-c", "import arena; print(arena.__file__)").strip()).parents[1] / "bots"
    found = {}
    for file in sorted(bots.rglob("*")):
        if file.is_file() and "__pycache__" not in file.parts:
            name = file.relative_to(bots)
            digest = hashlib.sha256(file.read_bytes()).hexdigest()
            found.setdefault("/".join(name.parts[:2]), []).append(f"{digest} {name.as_posix()}")
    return found
