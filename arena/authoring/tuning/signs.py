"""Notices a bot that ignores its parameters, or that cannot play with them."""

import mmap
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from arena.authoring.comparison import TELLING_VOID_GAMES, referee_failure
from arena.authoring.tuning.parameters import Parameter, show_values
from arena.authoring.tuning.steps import SearchStep, StepForfeit
from arena.entries.project import Project
from arena.entries.snapshot import Snapshot
from arena.errors import SettingError
from arena.runners.observer import RunObserver
from arena.text import counted, listed, quoted, shorten

_TELLING_STEPS = 20
"""After this many steps that all went wrong in one way, it is no accident."""
_DETAIL_LINES = 8
_MAX_SEARCHED_BYTES = 16 * 2**20


class Signs:
    """What the steps of a tuning show about the bot `name`, apart from its strength."""

    def __init__(self, name: str, parameters: Sequence[Parameter], step_games: int, observer: RunObserver) -> None:
        self.forfeits = 0
        """The games that the bot forfeited."""
        self._name, self._parameters, self._step_games, self._observer = name, parameters, step_games, observer
        self._steps = self._alike = self._opponent_forfeits = self._void = self._void_steps = 0
        self._why_void = ""
        self._first: dict[bool, StepForfeit] = {}
        """The first forfeit, by whether it was the tuned bot's."""

    def add(self, step: SearchStep) -> None:
        """Warn of what is new. Raise SettingError once it is clear that the bot forfeits whatever its values."""
        self._steps += 1
        self._alike += step.alike
        self.forfeits += step.forfeited
        self._opponent_forfeits += step.opponent_forfeited
        self._add_void(step)
        if (forfeit := step.forfeit) and bool(forfeit.values) not in self._first:
            self._first[bool(forfeit.values)] = forfeit
            self._observer.warn(f"{forfeit.bot} forfeited a game, which counts as a loss: {self._describe(forfeit)}")
        if self._steps == _TELLING_STEPS:
            if self.forfeits == self._steps * self._step_games:
                raise SettingError(
                    f"{self._name} forfeited all of its first {self.forfeits} games. Fix it, or narrow the ranges. "
                    f"The first: {self._describe(self._first[True])}"
                )
            if self._alike == self._steps:
                self._observer.warn(self._ignores())

    def warnings(self) -> Iterator[str]:
        """What its author should know at the end."""
        if self._alike == self._steps:
            yield self._ignores()
        if first := self._first.get(True):
            games = f"{self.forfeits:,} of its {counted(self._steps * self._step_games, 'game')}"
            yield f"{self._name} forfeited {games} in the search. The first: {self._describe(first)}"
        if self._opponent_forfeits:
            yield f"Its opponents forfeited {counted(self._opponent_forfeits, 'game')} in the search."
        if self._void:
            void = f"The referee left {counted(self._void, 'game')} of the search void, and their steps moved no value."
            yield f"{void} The first: {shorten(self._why_void, 2000)}"

    def _add_void(self, step: SearchStep) -> None:
        """Raise GameError once it is clear that the referee program is broken."""
        self._void += step.void
        self._void_steps += step.void > 0
        self._why_void = self._why_void or step.why_void
        games = self._steps * self._step_games
        if self._void == games >= TELLING_VOID_GAMES or self._void_steps == self._steps >= _TELLING_STEPS:
            raise referee_failure(self._void, games, self._why_void)

    def _ignores(self) -> str:
        return (
            f"{self._name} seems to ignore its parameters: in {counted(self._steps * self._step_games, 'game')}, "
            "other values did not change one move. Check their names, and that it reads them."
        )

    def _describe(self, forfeit: StepForfeit) -> str:
        values = f" with {shorten(show_values(self._parameters, forfeit.values), 400)}" if forfeit.values else ""
        first, *rest = [shorten(line, 300) for line in forfeit.detail.splitlines()] or [""]
        return "\n    ".join([f"{forfeit.reason}{values}. {first}", *rest[-_DETAIL_LINES:]])


def unknown_names_warning(name: str, snapshot: Snapshot, parameters: Sequence[Parameter]) -> str | None:
    """A warning of the parameters that a bot's source and arguments never mention, as after a typing mistake."""
    paths = [snapshot.files / file for file in Project(snapshot.files).names]
    if snapshot.language is None or sum(path.stat().st_size for path in paths) > _MAX_SEARCHED_BYTES:
        return None
    # A bot may put a number after a name as it runs, as in `weight3`.
    stems = {one.name: re.sub(r"[\W\d_]+$", "", one.name) for one in parameters}
    unknown = [
        quoted(one)
        for one, stem in stems.items()
        if stem not in " ".join(snapshot.args) and not any(_mentions(path, stem) for path in paths)
    ]
    if not unknown:
        return None
    return f"the files of {name} never mention {shorten(listed(unknown, 'or'), 400)}. Check the spelling of --param."


def _mentions(path: Path, word: str) -> bool:
    if not path.stat().st_size:
        return False
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as contents:
        return contents.find(word.encode()) >= 0
