"""Works out how to start a built snapshot."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from arena.entries import java
from arena.entries.entry import MissingTool
from arena.entries.languages import JAVA, LANGUAGES, PYTHON, SHELL_PROCESSES, Language, fill
from arena.entries.snapshot import Snapshot
from arena.entries.tools import find_tool
from arena.hosting import preload
from arena.hosting.launcher import LaunchSpec
from arena.hosting.usage import ResourceLimits
from arena.referee.limits import MB, Limits

Program: TypeAlias = Callable[[str], LaunchSpec]
"""A function from a game's scratch folder to what is launched for that game."""

_SHELL = re.compile(rb"(?:#![^\n]*)?\b(?:ba|da|k|z)?sh(?:\s|$)")


def program_of(snapshot: Snapshot, limits: Limits) -> Program:
    main, language = snapshot.files / snapshot.main, LANGUAGES.get(snapshot.suffix)
    first, tool = _first_word(snapshot) if snapshot.command else (str(main), None)
    processes = language.processes if language else SHELL_PROCESSES if _is_shell(first) else 1
    resources = ResourceLimits(limits.memory, max(limits.processes, processes), limits.output)
    argv = [first, *snapshot.command[1:], *snapshot.args]
    launch = LaunchSpec("execute", argv, str(snapshot.files), resources, read=(str(snapshot.home),), tool=tool)
    if language is PYTHON:
        script = preload.plan_start(main)
        launch = replace(
            launch,
            job="python",
            argv=[str(snapshot.built / "bot"), script.own_modules, *argv],
            preloaded=script.preloaded,
        )
    elif language:
        return _from_language(language, snapshot, launch)
    return lambda scratch: launch


def _from_language(language: Language, snapshot: Snapshot, launch: LaunchSpec) -> Program:
    source = snapshot.files / snapshot.main
    main = java.main_class(snapshot.built, java.public_class(source)) if language is JAVA else source
    tool = None if language.run[0].startswith("{") else find_tool(language.run[0])
    # A managed runtime needs room beside its heap.
    heap = max(16, launch.resources.memory // MB * 3 // 4 - 32)

    def program(scratch: str) -> LaunchSpec:
        first, *rest = fill(language.run, main=main, out=snapshot.built, scratch=scratch, heap=heap)
        return replace(launch, argv=[tool or first, *rest, *snapshot.args], tool=tool)

    return program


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
