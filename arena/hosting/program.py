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
from arena.hosting import python
from arena.hosting.launcher import Launch
from arena.hosting.usage import ResourceLimits
from arena.referee.limits import MB, Limits

Program: TypeAlias = Callable[[str], Launch]
"""Gives the launch for a game, from its scratch folder."""

_SHELL = re.compile(rb"(?:#![^\n]*)?\b(?:ba|da|k|z)?sh(?:\s|$)")


def program_of(snapshot: Snapshot, limits: Limits) -> Program:
    main, language = snapshot.files / snapshot.main, LANGUAGES.get(snapshot.suffix)
    first, tool = _first_word(snapshot) if snapshot.command else (str(main), None)
    processes = language.processes if language else SHELL_PROCESSES if _is_shell(first) else 1
    allowance = ResourceLimits(limits.memory, max(limits.processes, processes), limits.output)
    argv = [first, *snapshot.command[1:], *snapshot.args]
    launch = Launch("execute", argv, str(snapshot.files), allowance, read=(str(snapshot.home),), tool=tool)
    if language is PYTHON:
        script = python.examine(main)
        launch = replace(
            launch, job="python", argv=[str(snapshot.built / "bot"), script.own_modules, *argv], warm=script.warm
        )
    elif language:
        return _by_row(language, snapshot, launch)
    return lambda scratch: launch


def _by_row(language: Language, snapshot: Snapshot, launch: Launch) -> Program:
    source = snapshot.files / snapshot.main
    main = java.main_class(snapshot.built, java.public_class(source)) if language is JAVA else source
    tool = None if language.run[0].startswith("{") else find_tool(language.run[0])
    # A managed runtime needs room beside its heap.
    heap = max(16, launch.allowance.memory // MB * 3 // 4 - 32)

    def program(scratch: str) -> Launch:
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
