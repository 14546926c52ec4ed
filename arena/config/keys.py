"""Every key of the tournament file, as pydantic models. The JSON Schema is made from them."""

from functools import partial
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, SkipValidation, WithJsonSchema

from arena.config import values
from arena.config.model import DEFAULT_ROUNDS, Rating, Sandbox
from arena.config.quantities import parse_duration, parse_seed, parse_size, parse_time_control, parse_whole
from arena.config.values import choice, scalar
from arena.formats import DEFAULT_FORMAT, FORMATS
from arena.games.interface import MAX_SEATS
from arena.protocols import PROTOCOLS
from arena.rating.rankings import RANKINGS
from arena.rating.tally import MAX_BOTS
from arena.referee.limits import MB, Limits

MAX_ROUNDS = 10_000_000
MAX_GAMES = 1_000_000_000
MAX_PROCESSES = 1024
MAX_CORES = 256
CHAMPIONSHIP_KEYS = ("name", "tournaments", "output")
PATH_ALIASES = {"file": "path"}
"""A roster and a championship's tournament take `file` for `path`, as they did when they were released."""

_DEFAULT = Limits()
# An editor reads `007` and `no` as a number and a boolean, where Arena keeps the text.
_WORD = ["string", "number", "boolean"]
_WORDS = WithJsonSchema({"type": ["array", *_WORD, "null"], "items": {"type": _WORD}})
_PARAMS = {"type": ["object", "null"], "additionalProperties": {"type": _WORD}}
_PATH = {"path": {"type": "string"}, "file": {"type": "string", "deprecated": True}}
_ROSTER = {
    "type": ["string", "object", "null"],
    "properties": _PATH | {"id": {"type": _WORD}, "name": {"type": ["array", *_WORD]}},
    "additionalProperties": False,
}
_KIT = {
    "type": ["object", "boolean", "null"],
    "properties": {"bots": {}, "options": {"type": ["object", "null"]}},
    "additionalProperties": False,
}
_ANCHOR = {"type": ["object", "null"], "additionalProperties": {"type": "number"}, "maxProperties": 1}

Text = Annotated[str, scalar(str.strip), WithJsonSchema({"type": _WORD})]
Name = Annotated[str, scalar(values.parse_name), WithJsonSchema({"type": _WORD})]
Names = Annotated[tuple[str, ...], PlainValidator(values.parse_names), _WORDS]
Words = Annotated[tuple[str, ...], PlainValidator(values.parse_words), _WORDS]
Flag = Annotated[bool, scalar(values.parse_flag), WithJsonSchema({"type": "boolean"})]
Duration = Annotated[float, scalar(parse_duration), WithJsonSchema({"type": ["string", "number"]})]
Environment = Annotated[
    SkipValidation[Any],
    WithJsonSchema({"type": ["object", "array", "string", "null"], "additionalProperties": {"type": [*_WORD, "null"]}}),
]
_SIZE = WithJsonSchema({"type": ["string", "number"]})


def _whole(least: int, most: int) -> PlainValidator:
    return scalar(partial(parse_whole, least=least, most=most), Annotated[int, Field(ge=least, le=most)])


def _one_of(words: Any, **synonyms: str) -> PlainValidator:
    shown = get_args(words)
    return scalar(choice({word: word for word in shown} | synonyms, shown), words)


class Keys(BaseModel):
    """The keys of one section. Each has a default, so that one wrong value does not hide the next."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class LimitKeys(Keys):
    """What one bot may use in one game."""

    move: Duration | None = Field(
        default=None,
        description="Time for one move: 250ms, 0.5s, 2 min. Default: 1s, or none with time, nodes or depth.",
    )
    time: Annotated[str, scalar(parse_time_control), WithJsonSchema({"type": ["string", "number"]})] | None = Field(
        default=None, description="A clock, in seconds: 10+0.1, 40/60 or 1:30+1. Default: none."
    )
    game: Duration | None = Field(default=None, description="One budget for all of a bot's moves. Default: none.")
    startup: Duration = Field(default=_DEFAULT.startup, description="Time to say `ready`. Default: 10s.")
    memory: Annotated[int, scalar(partial(parse_size, least=MB, most=2**40)), _SIZE] = Field(
        default=_DEFAULT.memory, description="Resident memory: 512MB, 1g. Default: 512MB."
    )
    output: Annotated[int, scalar(partial(parse_size, least=1024, most=2**40)), _SIZE] = Field(
        default=_DEFAULT.output, description="All that it writes in one game. Default: 16MB."
    )
    processes: Annotated[int, _whole(1, MAX_PROCESSES)] = Field(
        default=_DEFAULT.processes, description="More than 1 lets a bot start children. Default: 1."
    )
    cores: Annotated[int, _whole(1, MAX_CORES)] = Field(default=1, description="Cores that it may use. Default: 1.")
    nodes: Annotated[int, _whole(1, 10**15)] | None = Field(
        default=None, description="The nodes that an engine searches for a move. Default: no limit."
    )
    depth: Annotated[int, _whole(1, 1000)] | None = Field(
        default=None, description="The plies that an engine searches for a move. Default: no limit."
    )
    referee: Duration = Field(
        default=_DEFAULT.referee, description="Time for a referee program to play one game. Default: 10 min."
    )


class RefereeKeys(Keys):
    """A game whose referee is a program, which starts its own bots."""

    name: Name | None = Field(default=None, description="Default: the name of its folder.")
    path: Text | None = Field(default=None, description="The referee's folder. It runs in a copy of it.")
    referee: Words = Field(default=(), description="The command for one game, with {bot0} and {bot1}, or {bots}.")


class BotKeys(Keys):
    """A bot with a name, arguments or a command of its own."""

    name: Name | None = Field(
        default=None, description="Default: the file's name without its extension, or the folder's."
    )
    path: Text | None = Field(
        default=None, description="The bot's file or folder; with `command`, the folder it runs in."
    )
    command: Words = Field(default=(), description="The words that start the bot. No shell runs them.")
    args: Words = Field(default=(), description="Arguments for the bot.")
    params: Annotated[SkipValidation[Any], WithJsonSchema(_PARAMS)] = Field(
        default=None, description="NAME: VALUE lines. The bot is sent them, and they fill {NAME} in its args."
    )
    protocol: Annotated[str, _one_of(Literal[tuple(PROTOCOLS)])] | None = Field(
        default=None, description="What it speaks. Default: the tournament's."
    )
    reuse: Flag | None = Field(default=None, description="Whether this bot's process may play several games.")
    main: Text | None = Field(default=None, description="The file of a project that plays. Default: found by Arena.")
    env: Environment = Field(default=None, description="A grant: variables. One with no value is taken from yours.")
    read: Names = Field(default=(), description="A grant: files and folders that it may read, and that are not copied.")
    limits: SkipValidation[LimitKeys | None] = Field(default=None, description="A grant: limits of its own.")
    sandbox: Annotated[str, _one_of(Literal["off"], false="off", no="off")] | None = Field(
        default=None, description="A grant: `off` lets it do all that you can, such as use the network."
    )


class LanguageKeys(Keys):
    """How the files with one ending are built and run."""

    name: Name | None = Field(default=None, description="What reports call it. Default: the ending.")
    build: Words = Field(default=(), description="The compiler's command, with {main} or {sources}, and {out}.")
    run: Words = Field(default=(), description="The command that starts a bot, with {main} or {out}.")
    processes: Annotated[int, _whole(1, MAX_PROCESSES)] = Field(default=1, description="The fewest that it needs.")
    env: Environment = Field(default=None, description="Variables for both commands.")
    read: Names = Field(default=(), description="Folders that its tools need, besides their own libraries.")


class SourceKeys(Keys):
    """The best bots of an earlier tournament or league."""

    model_config = ConfigDict(json_schema_extra={"required": ["from"]})

    file: Text = Field(default="", alias="from", description="Its tournament file.")
    top: Annotated[int, _whole(1, MAX_BOTS)] | None = Field(default=None, description="How many enter. Default: all.")


def _with_tournaments(schema: dict[str, Any]) -> None:
    """Let the schema take a championship, whose file has `tournaments` in the place of `game` and `bots`."""
    keys = _PATH | {"weight": {"type": ["number", "string"], "minimum": 0}}
    has_path = [{"required": [key]} for key in _PATH]
    item = {"type": ["string", "object"], "properties": keys, "anyOf": has_path, "additionalProperties": False}
    description = "A championship: tournament files, each alone or as {path, weight}."
    schema["properties"]["tournaments"] = {"type": ["array", "string"], "items": item, "description": description}
    schema["if"] = {"required": ["tournaments"]}
    schema["then"] = {"propertyNames": {"enum": list(CHAMPIONSHIP_KEYS)}}
    schema["else"] = {"required": ["game", "bots"]}


class FileKeys(Keys):
    """An Arena tournament file."""

    model_config = ConfigDict(title="Arena tournament", json_schema_extra=_with_tournaments)

    name: Name | None = Field(default=None, description="Default: the file's name without its extension.")
    game: Annotated[str, PlainValidator(values.parse_game, json_schema_input_type=Text | RefereeKeys)] | None = Field(
        default=None, description="A name that `arena rules` lists, a Python file or folder, or a referee program."
    )
    options: SkipValidation[dict[str, Any] | None] = Field(default=None, description="See `arena rules GAME`.")
    players: Annotated[int, _whole(2, MAX_SEATS)] | None = Field(
        default=None, description="Seats in each game. Default: 2."
    )
    bots: SkipValidation[list[Text | BotKeys | SourceKeys] | Text | BotKeys | SourceKeys | None] = Field(
        default=None, description="Files, folders, zips, globs and builtin:NAME. Paths are relative to this file."
    )
    format: Annotated[str, _one_of(Literal[tuple(FORMATS)])] = Field(
        default=DEFAULT_FORMAT, description=f"Default: {DEFAULT_FORMAT}."
    )
    challengers: Names = Field(default=(), description="In a gauntlet, the bots that play all the others.")
    games: Annotated[int, _whole(1, MAX_GAMES)] | None = Field(
        default=None, description="An adaptive tournament's budget."
    )
    top: Annotated[int, _whole(1, MAX_BOTS)] | None = Field(
        default=None, description="How many of the first places an adaptive tournament plays for. Default: all."
    )
    rounds: Annotated[int, _whole(1, MAX_ROUNDS)] = Field(
        default=DEFAULT_ROUNDS, description="Each plays every pairing once from each seat. Default: 10."
    )
    seed: Annotated[int, scalar(parse_seed), WithJsonSchema({"type": "integer", "minimum": 0})] | None = Field(
        default=None, description="Fixes every draw. Default: a secret one."
    )
    workers: Annotated[
        int | None,
        scalar(values.parse_workers),
        WithJsonSchema({"anyOf": [{"const": "auto"}, {"type": "integer", "minimum": 1}]}),
    ] = Field(default=None, description="Games played at once. Default: auto, one for each core.")
    limits: SkipValidation[LimitKeys | None] = None
    sandbox: Annotated[Sandbox, _one_of(Sandbox, false="off", no="off")] = Field(
        default="auto", description="Default: auto."
    )
    protocol: Annotated[str, _one_of(Literal[tuple(PROTOCOLS)])] | None = Field(
        default=None, description="What the bots speak. Default: arena, or in chess uci for a bot that answers `uci`."
    )
    reuse: Flag | None = Field(
        default=None, description="Whether a bot's process may play several games. Default: only a UCI engine's."
    )
    rating: Annotated[Rating, _one_of(Rating)] = Field(default="batch", description="Default: batch.")
    rank_by: Annotated[str, _one_of(Literal[RANKINGS])] | None = Field(
        default=None, description="What orders the standings. Default: the game's choice, usually rating."
    )
    anchor: Annotated[Any, WithJsonSchema(_ANCHOR)] = Field(
        default=None, description="One bot and its Elo, which sets the level of the others': {greedy: 1500}."
    )
    languages: SkipValidation[dict[str, LanguageKeys] | None] = Field(
        default=None, description="More languages, or changes to the builtin ones, by ending: `.kt`."
    )
    disqualified: Names = Field(default=(), description="Bots whose games no longer count.")
    roster: Annotated[SkipValidation[Any], WithJsonSchema(_ROSTER)] = Field(
        default=None, description="A league's entrants: a CSV file, or {path, id, name} to choose its columns."
    )
    closes: Annotated[SkipValidation[Any], WithJsonSchema({"type": ["string", "null"]})] = Field(
        default=None, description="A league's deadline: 2027-03-01 18:00 Europe/Paris."
    )
    kit: Annotated[SkipValidation[Any], WithJsonSchema(_KIT)] = Field(
        default=None, description="What entrants get for practice: {bots, options}, or true or false."
    )
    output: Text | None = Field(default=None, description="The folder for results. Default: reports/<name>.")
