"""Works out how to start a built snapshot."""

import os
import re
import sys
from pathlib import Path

from arena.hosting import java
from arena.hosting.entry import MissingTool
from arena.hosting.languages import JAVA, LANGUAGES, PYTHON, SHELL_PROCESSES, fill
from arena.hosting.launcher import Launch
from arena.hosting.runtime import find_tool
from arena.hosting.snapshot import Snapshot
from arena.hosting.usage import Allowance
from arena.referee.limits import MB, Limits

_SHELL = re.compile(rb"(?:#![^\n]*)?\b(?:ba|da|k|z)?sh(?:\s|$)")


class Program:
    def __init__(self, snapshot: Snapshot, limits: Limits) -> None:
        self._snapshot = snapshot
        self._language = language = LANGUAGES.get(snapshot.suffix)
        self._main = str(snapshot.files / snapshot.main)
        self._tool: str | None = None
        if language is PYTHON:
            self._argv = [_modules_beside(Path(self._main)), self._main]
        elif language:
            self._argv = []
            if "{" not in language.run[0]:
                self._tool = find_tool(language.run[0])
            if language is JAVA:
                self._main = java.main_class(snapshot.built, java.public_class(Path(self._main)))
        elif snapshot.command:
            self._argv = [self._first_word(), *snapshot.command[1:]]
        else:
            self._argv = [self._main]
        processes = language.processes if language else SHELL_PROCESSES if _is_shell(self._argv[0]) else 1
        self._allowance = Allowance(limits.memory, max(limits.processes, processes), limits.output)
        self._folder, self._home = str(snapshot.files), str(snapshot.home)

    def launch(self, scratch: str) -> Launch:
        argv, language = self._argv, self._language
        if language and not argv:
            # A managed runtime needs room beside its heap.
            heap = max(16, self._allowance.memory // MB * 3 // 4 - 32)
            argv = fill(language.run, main=self._main, out=self._snapshot.built, scratch=scratch, heap=heap)
            argv[0] = self._tool or argv[0]
        argv = [*argv, *self._snapshot.args]
        job = "python" if language is PYTHON else "execute"
        return Launch(job, argv, self._folder, self._allowance, (self._home,), tool=self._tool)  # type: ignore[arg-type]

    def _first_word(self) -> str:
        word = self._snapshot.command[0]
        own = self._snapshot.files / word
        if "/" in word and not os.path.isabs(word):
            return str(own)
        try:
            self._tool = find_tool(word)
        except MissingTool:
            if not own.is_file():
                raise
            return str(own)
        return self._tool


def _modules_beside(script: Path) -> str:
    """The bot's own modules, which hide the library's as under `python bot.py`.

    It is `/` where that would do harm, and the bot's folder is then searched last: a bot named after a module
    means to import the real one, and a `random.py` in a bot's folder is a random player.
    """
    names = {path.stem for path in script.parent.iterdir() if path.suffix == ".py" or (path / "__init__.py").exists()}
    if "random" in names or script.stem in (*sys.stdlib_module_names, "arena", "numpy", "scipy"):
        return "/"
    return " ".join(sorted(names & sys.stdlib_module_names))


def _is_shell(program: str) -> bool:
    if _SHELL.fullmatch(os.fsencode(os.path.basename(program))):
        return True
    try:
        with open(program, "rb") as file:
            return bool(_SHELL.match(file.read(256)))
    except OSError:
        return False
