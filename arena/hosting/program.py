"""Works out how to start a built snapshot."""

import os
import re
import resource
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import TypeAlias

from arena.entries.entry import MissingTool
from arena.entries.languages import SHELL_PROCESSES, Language
from arena.entries.project import Project
from arena.entries.recipes import fill, relative
from arena.entries.snapshot import Snapshot
from arena.entries.tools import find_tool
from arena.hosting import preload
from arena.hosting.launcher import LaunchSpec, within_hard_limit
from arena.hosting.usage import ResourceLimits
from arena.protocols import PROTOCOLS
from arena.referee.limits import MB, Limits

Program: TypeAlias = Callable[[str], LaunchSpec]
"""A function from a game's scratch folder to what is launched for that game."""

_SHELL = re.compile(rb"(?:#![^\n]*)?\b(?:ba|da|k|z)?sh(?:\s|$)")


def program_of(snapshot: Snapshot, limits: Limits) -> Program:
    """How to start `snapshot`. This raises CannotPlay if something that it needs is not on this machine."""
    language, grants = snapshot.language, snapshot.grants
    first, tool = _first_word(snapshot) if snapshot.command else (str(snapshot.files / snapshot.main), None)
    processes = language.processes if language else SHELL_PROCESSES if _is_shell(first) else 1
    resources = ResourceLimits(limits.memory, max(limits.processes, processes), limits.output, cores=limits.cores)
    resources = replace(resources, is_engine=PROTOCOLS[snapshot.protocol].keeps_process)
    for grant in grants.read:
        if not os.path.exists(grant.path):
            raise MissingTool("needs a path in its `read`, which is not on this machine", grant.typed)
    read = (str(snapshot.home), *(str(grant.path) for grant in grants.read), *(language.read if language else ()))
    argv = [first, *snapshot.command[1:], *snapshot.filled_args]
    spec = LaunchSpec("execute", argv, str(snapshot.files), resources, read, tool=tool, env=grants.env)
    if language is None:
        return lambda scratch: spec
    if language.is_forked:
        env = (*language.env, *grants.env)
        start = preload.plan_start(Project(snapshot.files), PurePosixPath(snapshot.main), dict(env))
        argv_python = [str(snapshot.built / "bot"), start.own_modules, start.paths, start.package, *argv]
        forked = replace(spec, action="python", argv=argv_python, preloaded=start.preloaded, env=env)
        return lambda scratch: forked
    return _from_row(language, snapshot, spec)


def placeholders(resources: ResourceLimits, scratch: str) -> dict[str, str]:
    """The values that every row's words may name."""
    megabytes = resources.memory // MB
    return {
        "scratch": scratch,
        "memory": str(megabytes),
        "heap": str(max(16, megabytes * 3 // 4 - 32)),  # A managed runtime needs room beside its heap.
        "young": str(min(16, max(1, megabytes // 32))),  # V8 takes three times this for new objects.
        "v8_threads": str(resources.cores),  # Each further thread must be frozen and resumed for every move.
        "stack": str(resources.stack // MB),
        "stack_kb": str(within_hard_limit(resource.RLIMIT_STACK, resources.stack) * 7 // 8 // 1024),
    }


def language_env(language: Language, values: Mapping[str, str]) -> list[tuple[str, str]]:
    return [(name, fill([value], **values)[0]) for name, value in language.env]


def _from_row(language: Language, snapshot: Snapshot, spec: LaunchSpec) -> Program:
    project, main = Project(snapshot.files), PurePosixPath(snapshot.main)
    own = {"main": str(project.root / main), "out": str(snapshot.built)}
    own |= language.recipe.placeholders(project, main, snapshot.built)
    sources = relative(project.find(main.suffix.lower())) if "{sources}" in language.run else []
    tool = None if language.run[0].startswith("{") else find_tool(language.run[0])

    def program(scratch: str) -> LaunchSpec:
        values = placeholders(spec.resources, scratch) | own
        first, *rest = fill(language.run, sources, **values)
        env = (*language_env(language, values), *spec.env)
        return replace(spec, argv=[tool or first, *rest, *snapshot.filled_args], tool=tool, env=env)

    if any("{scratch}" in word for word in (*language.run, *(value for _, value in language.env))):
        return program
    same_for_every_game = program("")
    return lambda scratch: same_for_every_game


def _first_word(snapshot: Snapshot) -> tuple[str, str | None]:
    """The file that a command runs, and the same again if it is an installed tool rather than the bot's own."""
    word = snapshot.command[0]
    own = snapshot.files / word
    if "/" in word and not os.path.isabs(word):
        return str(own), None
    try:
        tool = find_tool(word)
    except MissingTool:
        if os.path.isabs(word) or not os.path.isfile(own):
            raise
        return str(own), None
    return tool, tool


def _is_shell(program: str) -> bool:
    if _SHELL.fullmatch(os.fsencode(Path(program).name)):
        return True
    try:
        with open(program, "rb") as file:
            return bool(_SHELL.match(file.read(256)))
    except OSError:
        return False
