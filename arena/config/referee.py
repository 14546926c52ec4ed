"""Reads a `game` that is a referee program, and refuses the settings that such a game cannot have."""

import os
from collections.abc import Iterable
from pathlib import Path

from arena.config.document import Node
from arena.config.keys import FileKeys, RefereeKeys
from arena.config.naming import name_of
from arena.config.paths import locate, missing_message
from arena.config.problems import Problems
from arena.config.sections import ParsedSection, match_keys, read_section
from arena.entries.entry import Entry
from arena.errors import SettingError
from arena.games import Game
from arena.games.adapters.program.command import RefereeCommand
from arena.games.adapters.program.folder import copy_referee
from arena.games.adapters.program.game import ProgramGame
from arena.referee.limits import TIME_LIMITS
from arena.text import quoted


def read_referee(node: Node, base: Path, problems: Problems) -> ProgramGame | None:
    section = read_section(RefereeKeys, node, "game", problems)
    keys, line = section.values, section.line("referee") or node.line
    for key, (_, value) in section.given.items():
        if key == "referee" and isinstance(value.value, list) and any(isinstance(w.value, tuple) for w in value.value):
            problems.error(line, 'in a list, put each word that has braces in quotes, such as "{bot0}"')
    if section.invalid:
        return None
    try:
        if not keys.referee:
            raise ValueError('is missing. Give the command that plays one game: referee: [./play, "{bot0}", "{bot1}"]')
        RefereeCommand(keys.referee).seats()
    except ValueError as error:
        problems.error(line, f"referee {error}")
        return None
    try:
        path = _find_folder(keys.path, base) if keys.path else None
        name = keys.name or (name_of(path) if path else "referee")
        copy = copy_referee(name, keys.referee, path, base)
    except (ValueError, SettingError) as error:
        problems.error(section.line("path") or line, str(error))
        return None
    program = os.path.normpath(keys.referee[0])
    own = next((file for file in copy.files if file.name == program), None)
    if "/" in keys.referee[0] and "{" not in program and not os.path.isabs(program) and not (own and own.executable):
        why = "is not executable: use chmod +x, or name its interpreter first" if own else "is not among its files"
        problems.error(line, f"the referee's program {quoted(keys.referee[0])} {why}")
    return ProgramGame(name, copy.version, copy, path if path and os.path.isdir(path) else None)


def _find_folder(typed: str, base: Path) -> Path:
    path = locate(typed, base)
    if not os.path.exists(path):
        raise ValueError(f"the referee's path {missing_message(typed, path)}")
    if base.is_relative_to(os.path.realpath(path)):
        raise ValueError(
            f"the referee's path {quoted(typed)} holds the tournament file, so every edit would make a new version of "
            "the game. Give the referee a folder of its own"
        )
    return Path(os.path.realpath(path))


def check_referee_settings(
    game: Game, file: ParsedSection[FileKeys], entries: Iterable[Entry], problems: Problems
) -> None:
    """Refuse `limits.referee` where there is no referee program, and where there is one, what it rules out."""
    limits = match_keys(file.node("limits"), [*TIME_LIMITS, "referee"], "limits", Problems(Path(), limit=None))
    for name, (key, _) in limits.items():
        if name == "referee" and not game.runs_bots:
            problems.error(key.line, "limits.referee is only for a game with a referee program. Remove the line")
        elif name != "referee" and game.runs_bots:
            problems.error(key.line, f"limits.{name} has no effect: the referee keeps its own clock. Remove the line")
    for entry in entries:
        line, own = file.line("bots"), [name for name, _ in entry.grants.limits]
        if "referee" in own:
            problems.error(line, f"limits.referee is the tournament's, so {quoted(entry.name)} cannot have its own")
        if not game.runs_bots:
            continue
        for name in (name for name in own if name in TIME_LIMITS):
            problems.error(line, f"limits.{name} of {quoted(entry.name)} has no effect: the referee keeps the clock")
        for name in (name for name, _ in entry.params if not any(f"{{{name}}}" in word for word in entry.args)):
            problems.error(
                line, f"{quoted(entry.name)} gets no `param` lines from a referee: put {{{name}}} in its args"
            )
        if entry.reuse and not file.values.reuse:
            problems.error(line, f"{quoted(entry.name)} cannot have `reuse`: the referee starts it for each game")
    if game.runs_bots and file.values.reuse:
        problems.error(file.line("reuse"), "reuse cannot be on: the referee starts the bots for each game")
