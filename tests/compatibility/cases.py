"""What `record.py` records. Tests read their cases from each release's folder, so these may change freely."""

from typing import NamedTuple

LIMITS = {"move": "1 min", "startup": "1 min"}
SLOW = {"move": "1 min", "startup": "59s"}
"""Under these limits, `bots/dice.py` dawdles."""


class Run(NamedTuple):
    """A run that leads up to a store: the keys that differ from the final file, its flags, and when it is stopped."""

    keys: dict
    flags: tuple = ()
    stop_after: int = 0


def dice(*names, **keys):
    return [{"name": name, "path": "bots/dice.py", "args": [name], **keys} for name in names]


def stopped(games, **limits):
    return Run({"limits": SLOW | limits}, stop_after=games)


REMAINDER = {"game": "remainder", "options": {"target": "20..40", "divisors": 7}}
MODULO = {"game": "modulo", "options": {"rounds": 2}}
GAUNTLET = [*dice("ann", "bob", "cat", "cheat"), "builtin:greedy"]
MORE_MEMORY = LIMITS | {"memory": "1g"}

STORES = {
    "round-robin": (
        REMAINDER
        | {
            "rounds": 2,
            "bots": [
                "bots/folder",
                "bots/zipped.zip",
                "bots/silent.py",
                "builtin:lookahead",
                {"name": "shell", "command": ["sh", "bots/first.sh"]},
            ],
        },
        [Run({"rounds": 1})],
    ),
    "gauntlet": (
        MODULO
        | {"format": "gauntlet", "challengers": ["ann"], "rounds": 2, "rating": "online", "limits": MORE_MEMORY}
        | {"bots": [*GAUNTLET, "builtin:expert"], "disqualified": ["cat"]},
        [
            Run({"rounds": 1, "bots": GAUNTLET, "disqualified": [], "limits": LIMITS}),
            Run({"rounds": 1, "bots": GAUNTLET}, ("--redo", "bob", "--redo-forfeits")),
        ],
    ),
    "swiss": (
        {"game": "twoormore", "options": {"patience": 2, "shifts": 1}, "format": "swiss", "rounds": 4}
        | {"bots": [*dice("ann", "bob", "cat"), *dice("dan", reuse=True), "builtin:greedy"]},
        [stopped(5)],
    ),
    "knockout": (
        REMAINDER
        | {"format": "knockout", "rounds": 2, "limits": LIMITS | {"game": "1h"}}
        | {"bots": dice("ann", "bob", "cat", "dan", "eve", "fay")},
        [stopped(3, game="1h")],
    ),
    "adaptive": (
        REMAINDER | {"format": "adaptive", "games": 32, "bots": [*dice("ann", "bob", "cat"), "builtin:greedy"]},
        [stopped(9)],
    ),
    "sampled": (
        {"game": "./auction.py", "options": {"lots": 1}, "players": 6, "rounds": 2, "reuse": True}
        | {"bots": dice(*"abcdefghijkl")},
        [stopped(2)],
    ),
    "plug-in": (
        {"game": "./auction.py", "options": {"lots": 3}, "players": 3, "rounds": 3}
        | {"bots": [*dice("ann", "cheat"), "builtin:random"]},
        [Run({"rounds": 1})],
    ),
}
"""Each store's final tournament file, and the runs that leave it partly played."""

LEAGUE = MODULO | {"rounds": 2, "bots": ["builtin:greedy"]}
"""It has no seed, so its store alone knows the one that was drawn."""

COMMANDS = "tournament report games replay match rules init new check submit compare rate solve play serve"

_SMALL = "--option target=20..40 --option divisors=7 --seed 1 --move-time 60s"
EXIT_CODES = [
    "arena --version",
    "arena rules",
    "arena tournament every-key.yaml --dry-run",
    "arena new remainder starter.py",
    f"arena check remainder bots/silent.py {_SMALL}",
    f"arena compare remainder builtin:greedy builtin:greedy {_SMALL} --max-games 2 --workers 1",
    "arena play remainder human human",
    "arena nonsense",
    "arena tournament missing.yaml",
    "arena report bots",
    "arena match remainder builtin:random builtin:random --option nonsense=1",
    "arena rules ./broken.py",
]

OUTPUTS = [
    "arena report out --format json",
    "arena report out --format csv",
    "arena report out --bot cheat --format json",
    "arena games out --format jsonl",
    "arena games out --format csv",
    "arena rate games.jsonl --format json",
    f"arena match remainder bots/folder builtin:random {_SMALL} --format json",
    f"arena compare remainder builtin:greedy builtin:random {_SMALL} --max-games 8 --workers 1 --format json",
    "arena solve remainder --option target=30 --option divisors=9 --moves 7 --format json",
    "arena solve remainder --option target=20..22 --option divisors=6 --format json",
    "arena solve modulo --option rounds=1 --format json",
]
"""These run beside the gauntlet's store, which has the most history."""

_MEMBERS = {
    "arena.games:Game": "start seats hidden_deal options check most_moves summary rules primer draw narrate colours "
    "glimpse ask read_move unseen advise",
    "arena.games:State": "to_move legal view apply forfeit merit events_for play instance.scores instance.events",
    "arena.games:Secret": "instance.seat instance.line instance.others",
    "arena.games:Chance": "below choice shuffle",
    "arena.games:Option": "parse draw show",
    "arena.games.conformance:Checked": "instance.games instance.steps instance.lookalikes",
    "arena.bot:View": "words numbers number every instance.legal instance.game instance.seat instance.players "
    "instance.seed instance.time instance.clock instance.lines instance.memory",
}
PYTHON_NAMES = [
    "arena:__version__",
    "arena.bot:run",
    *(f"arena.games:{name}" for name in ("Options", "WholeNumber", "NumberPerRound", "NumberSet")),
    *(f"arena.games.conformance:{name}" for name in ("check_game", "ConformanceError")),
    *_MEMBERS,
    *(f"{kind}.{member}" for kind, members in _MEMBERS.items() for member in members.split()),
]
