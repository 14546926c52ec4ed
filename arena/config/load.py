"""Loads a tournament file, reporting all of its errors together."""

import os
import re
from pathlib import Path

from arena.config.document import Node, read_bytes, read_document
from arena.config.entries import EntryReader, with_mistake
from arena.config.game import read_game, read_options
from arena.config.grants import exposing_reads
from arena.config.keys import FileKeys
from arena.config.kit import read_kit
from arena.config.languages import read_languages
from arena.config.league import read_closes, read_roster_source
from arena.config.limits import read_limits
from arena.config.model import Config
from arena.config.naming import name_of
from arena.config.params import check_protocol
from arena.config.paths import as_file_name, locate
from arena.config.problems import Problems
from arena.config.ranking import read_anchor, read_ranking
from arena.config.referee import check_referee_settings
from arena.config.sections import ParsedSection, read_section
from arena.config.single_game import resolve_game_spec, seats_problem
from arena.config.sources import StageFiles
from arena.entries.entry import Entry
from arena.formats import FORMATS
from arena.games import Game
from arena.games.settings import fold_word
from arena.referee.limits import Limits
from arena.text import printable, quoted

_MIN_SECRET_SEED = 2**64
_MAX_BOT_ERRORS = 10
CHAMPIONSHIP_INDEX = ".championship.json"
_NOT_A_TOURNAMENT = "this is a championship, which has no games or bots of its own. Name one of its tournaments"


def load_config(
    path: Path,
    need_bots: bool = True,
    league: bool = False,
    output: Path | None = None,
    root: Node | None = None,
    stages: StageFiles | None = None,
) -> Config:
    """Read and check the file at `path`, or `root` as if it were there.

    Without `need_bots`, what is wrong under `bots` is only noted. A `league` may begin with no bots.
    `output` takes the place of the file's own output folder. `stages` is given if another file takes bots from this.
    """
    problems = Problems(path)
    file = _read_keys(path, problems, root)
    path = _absolute(path)
    keys = file.values
    game = read_game(file, path.parent, problems)
    settings = read_options(game, file.node("options"), path.parent, problems) if game else {}
    if game and keys.players and (problem := seats_problem(game, keys.players)):
        problems.error(file.line("players"), f"players: {problem}")
    check_protocol(keys.protocol, file.line("protocol"), game, problems)
    limits = read_limits(file.node("limits"), "limits", problems)
    own_output = _find_output(file, path, problems)
    output = Path(os.path.realpath(output)) if output else own_output
    _check_format(file, problems)
    rank_by = read_ranking(file, game, problems)
    anchor = read_anchor(file.node("anchor"), problems)
    roster = read_roster_source(file.node("roster"), path.parent, problems)
    closes = read_closes(file.node("closes"), problems)

    # A league's results hold its bots, so its file goes on needing none.
    if "bots" not in file.given and need_bots and not league and not os.path.exists(output / "results.db"):
        problems.error(0, 'the key "bots" is missing. Add a line such as `bots: [my_bot.py, builtin:greedy]`')
    bot_problems = problems if need_bots else Problems(Path(problems.file), limit=None)
    languages = read_languages(file.node("languages"), path.parent, problems)
    reader = EntryReader(path, game, own_output, bool(keys.reuse), league, bot_problems, languages, keys.sandbox)
    entries = reader.read(file.node("bots"))
    kit = read_kit(file.node("kit"), file.node("options"), reader)
    source_problems = problems if stages else bot_problems
    sources = (stages or StageFiles(_load_source)).read(path, file.node("bots"), output, source_problems)
    for bot, error in exposing_reads(path, (output, own_output), entries, languages, roster, sources):
        bot_problems.error(file.line("bots" if bot else "languages"), error)
        entries = tuple(with_mistake(entry, error) if entry.name == bot else entry for entry in entries)
    if game and game.hidden_deal and keys.seed is not None and keys.seed < _MIN_SECRET_SEED and need_bots:
        hint = "Leave `seed` out, or use 20 or more random digits"
        problems.warn(file.line("seed"), f"the seed is short: a bot could guess it and learn the hidden deal. {hint}")
    if game is None:
        raise problems.failure()
    check_referee_settings(game, file, (), problems)
    entries = tuple(_fit_for_referee(entry, game, file, bot_problems) for entry in entries)
    problems.raise_errors()
    seats = keys.players or game.seats[0]
    try:
        game.check(settings, seats)
    except ValueError as error:
        raise problems.fatal(file.line("options") or file.line("game"), str(error)) from None
    return Config(
        path=path,
        name=_name(keys, path),
        game=game,
        game_spec=resolve_game_spec(keys.game or "", path.parent),
        settings=settings,
        seats=seats,
        output=output,
        entries=entries,
        sources=sources,
        format=keys.format,
        challengers=keys.challengers,
        games=keys.games,
        top=keys.top,
        rounds=keys.rounds,
        seed=keys.seed,
        workers=keys.workers,
        limits=Limits().changed(limits),
        sandbox=keys.sandbox,
        reuse=bool(keys.reuse),
        declines_reuse=keys.reuse is False,
        protocol=keys.protocol or "",
        rating=keys.rating,
        rank_by=rank_by,
        anchor=anchor,
        roster=roster,
        closes=closes,
        kit=kit,
        disqualified=keys.disqualified,
        languages=languages,
        file_warnings=tuple(problems.warnings),
        bot_errors="\n".join(bot_problems.errors[:_MAX_BOT_ERRORS]),
    )


def output_folder(results: Path) -> Path:
    """The folder of results that a tournament file or a folder stands for. Neither its game nor its bots are needed."""
    if holds_championship(results):
        raise Problems(results).fatal(0, _NOT_A_TOURNAMENT)
    if os.path.isdir(results):
        return Path(os.path.realpath(results))
    if results.name == "results.db" and os.path.isfile(results):
        return _absolute(results).parent
    problems = Problems(results)
    if not os.path.lexists(results):
        raise problems.fatal(0, "there is no such file or folder. Give a tournament file or its output folder")
    output = _find_output(_read_keys(results, problems), _absolute(results), problems)
    problems.raise_errors()
    return output


def is_championship(root: Node) -> bool:
    keys = root.value if isinstance(root.value, tuple) else ()
    return any(isinstance(key.value, str) and fold_word(key.value) == "tournaments" for key, _ in keys)


def holds_championship(folder: Path) -> bool:
    return os.path.isfile(folder / CHAMPIONSHIP_INDEX) and not os.path.exists(folder / "results.db")


def name_and_output(path: Path, root: Node, problems: Problems) -> tuple[str, Path]:
    """The name and the output folder of the file at the absolute `path`, whose keys are `root`."""
    file = read_section(FileKeys, root, "a tournament file", problems)
    return _name(file.values, path), _find_output(file, path, problems)


def _load_source(path: Path, stages: StageFiles) -> Config:
    return load_config(path, need_bots=False, league=True, stages=stages)


def _fit_for_referee(entry: Entry, game: Game, file: ParsedSection[FileKeys], problems: Problems) -> Entry:
    """`entry`, marked if it has a setting that this kind of referee rules out."""
    before = problems.count
    if entry.params or entry.grants or entry.reuse:
        check_referee_settings(game, file, [entry], problems)
    return with_mistake(entry, problems.errors[before]) if problems.count > before else entry


def _absolute(path: Path) -> Path:
    return Path(os.path.realpath(path.parent), path.name)


def _name(keys: FileKeys, path: Path) -> str:
    return keys.name or name_of(path)


def _read_keys(path: Path, problems: Problems, root: Node | None = None) -> ParsedSection[FileKeys]:
    root = root or read_document(read_bytes(path, problems), problems).root
    if root.value == ():
        raise problems.fatal(0, "it is empty. A tournament file needs `game:` and `bots:`; `arena init` writes one")
    if is_championship(root):
        raise problems.fatal(0, _NOT_A_TOURNAMENT)
    file = read_section(FileKeys, root, "a tournament file", problems)
    if not isinstance(root.value, tuple):
        problems.raise_errors()
    return file


def _check_format(file: ParsedSection[FileKeys], problems: Problems) -> None:
    if "format" in file.invalid:
        return
    keys = file.values
    for name, format in FORMATS.items():
        own_keys = list(format.optional_keys)
        if format.required_key:
            key, example = format.required_key
            own_keys.append(key)
            if keys.format == name and not getattr(keys, key) and key not in file.invalid:
                problems.error(file.line("format"), f"format {name} needs `{key}`. Add a line `{key}: {example}`")
        for key in own_keys:
            if keys.format != name and getattr(keys, key):
                advice = "Set that format, or remove the line"
                problems.error(file.line(key), f"{key} is only for `format: {name}`. {advice}")
    if not FORMATS[keys.format].has_rounds and file.node("rounds"):
        problems.warn(
            file.line("rounds"), f"rounds has no effect with `format: {keys.format}`, whose length is `games`"
        )


def _find_output(file: ParsedSection[FileKeys], path: Path, problems: Problems) -> Path:
    project = path.parent.parent if path.parent.name == "tournaments" else path.parent
    output = project / "reports" / _folder_name(_name(file.values, path))
    if typed := file.values.output:
        try:
            output = locate(typed, path.parent)
        except ValueError as error:
            problems.error(file.line("output"), f"output {quoted(typed)} cannot be used: {error}")
    output = Path(os.path.realpath(output))
    existing = next(folder for folder in (output, *output.parents) if os.path.lexists(folder))
    if not os.path.isdir(existing):
        problems.error(file.line("output"), f"{printable(str(existing))} is a file, so the output cannot go there")
    return output


def _folder_name(name: str) -> str:
    """`name` as one part of a path, which cannot lead out of its parent."""
    part = re.sub(r"[/\\]|^\.+$", "-", name).encode()[:240]
    return as_file_name(part.decode(errors="ignore"))
