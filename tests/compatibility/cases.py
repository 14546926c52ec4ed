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


def say(name, number):
    return {"name": name, "path": "bots/say.sh", "args": ["{number}"], "params": {"number": number}}


def stopped(games):
    return Run({"limits": SLOW}, stop_after=games)


REMAINDER = {"game": "remainder", "options": {"target": "20..40", "divisors": 7}}
MODULO = {"game": "modulo", "options": {"rounds": 2}}
GAUNTLET = [*dice("ann", "bob", "cat", "cheat"), "builtin:greedy"]
MORE_MEMORY = LIMITS | {"memory": "1g"}

STORES = {
    "gauntlet": (
        MODULO
        | {"format": "gauntlet", "challengers": ["ann"], "rounds": 2, "rating": "online", "limits": MORE_MEMORY}
        | {"bots": [*GAUNTLET, "builtin:expert"], "disqualified": ["cat"]},
        [
            Run({"rounds": 1, "bots": GAUNTLET, "disqualified": [], "limits": LIMITS}),
            Run({"rounds": 1, "bots": GAUNTLET}, ("--redo", "bob", "--redo-forfeits")),
        ],
    ),
    "adaptive": (
        REMAINDER | {"format": "adaptive", "games": 12, "top": 1, "bots": dice("ann", "bob", "cat")},
        [Run({"games": 6})],
    ),
    "free-form": (
        {
            "game": "./orders/",
            "rounds": 2,
            "bots": [*dice("cheat", params={"depth": 2}), "builtin:random", "bots/dice.py"],
        },
        [Run({"rounds": 1})],
    ),
    "chess": (
        {"game": "chess", "rounds": 2, "limits": {"time": "60:00+1", "depth": 1, "move": "1 min", "startup": "1 min"}}
        | {"options": {"openings": "book.epd order=random", "maxmoves": 4, "resign": "movecount=1 score=80"}}
        | {"bots": [{"path": "bots/engine.py", "params": {"Skill Level": 5}}, "bots/dice.py"]},
        [Run({"rounds": 1})],
    ),
    "referee": (
        {"game": {"path": "referee", "referee": "sh referee.sh {bot0} {bot1} {seed} {map} {replay}"}}
        | {"options": {"map": ["hill", "lake"]}, "rounds": 2, "limits": {"referee": "1 min"}}
        | {"bots": [say("ann", 7), say("bob", 3), say("void", 0)]},
        [Run({"rounds": 1})],
    ),
    "second-stage": (
        REMAINDER | {"format": "knockout", "rounds": 1, "bots": [{"from": "heat.yaml", "top": 3}, *dice("eve")]},
        [stopped(1)],
    ),
}
"""Each store's final tournament file, and the runs that leave it partly played. Earlier releases have other kinds."""

HEAT = REMAINDER | {"rounds": 1, "rank_by": "points", "output": "heat", "bots": dice("ann", "bob", "cat", "dan")}
"""The tournament that a second stage takes its bots from."""

LEAGUE = MODULO | {"rounds": 2, "bots": ["builtin:greedy"]}
"""It has no seed, so its store alone knows the one that was drawn."""

ROSTER = LEAGUE | {"roster": "class.csv", "closes": "2999-03-01 18:00 Europe/Paris"}

COMMANDS = (
    "tournament report games replay match rules init new check submit compare tune rate solve play serve roster extend "
    "export doctor"
)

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
    "arena tournament championship.yaml --dry-run",
    "arena games championship.yaml",
    "arena extend --for ada@example.org --help",
    "arena export --kit every-key.yaml kit",
    "arena export out bots",
    f"arena tune remainder bots/dice.py {_SMALL} --param depth=9:1..6 --games 20",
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
    "arena report out --by rounds --rank-by score --format json",
    "arena roster roster.yaml --tokens --format csv",
    "python study.py",
]
"""These run beside the gauntlet's store, which has the most history."""

_MEMBERS = {
    "arena.games:Game": "start seats hidden_deal options check most_moves summary rules primer draw narrate colours "
    "glimpse ask read_move unseen advise rank_by scene",
    "arena.games:State": "to_move legal view apply forfeit merit events_for play parse sample instance.scores "
    "instance.events instance.termination",
    "arena.games:Secret": "instance.seat instance.line instance.others",
    "arena.games:Chance": "below choice shuffle",
    "arena.games:Scene": "square circle text line polygon side click",
    "arena.games:Files": "read path",
    "arena.games:Option": "parse draw show",
    "arena.games.conformance:Checked": "instance.games instance.steps instance.lookalikes",
    "arena.bot:View": "words numbers number every instance.legal instance.game instance.seat instance.players "
    "instance.seed instance.time instance.clock instance.lines instance.memory "
    "param instance.params instance.example",
}
_API = (
    "tournament results match compare tune ArenaError SettingError GameError MachineError StoredResults.standings "
    "StoredResults.games StoredResults.moves MatchOutcome.standings ComparisonOutcome.results TuningOutcome.steps"
)
"""Only Arena makes the results, so how they are made is not recorded. `project/study.py` reads their attributes."""
PYTHON_NAMES = [
    "arena:__version__",
    "arena.bot:run",
    *(f"arena.games:{name}" for name in ("Options", "WholeNumber", "NumberPerRound", "NumberSet", "Choice")),
    *(f"arena.api:{name}" for name in _API.split()),
    *(f"arena.games.conformance:{name}" for name in ("check_game", "ConformanceError")),
    *_MEMBERS,
    *(f"{kind}.{member}" for kind, members in _MEMBERS.items() for member in members.split()),
]
