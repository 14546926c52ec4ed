"""`tuning.jsonl`: the terms of a tuning on its first line, and then a line for each finished step."""

import json
import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from arena.authoring.output import TUNING_LOG
from arena.authoring.tuning.spsa import Spsa
from arena.authoring.tuning.steps import SearchStep, StepForfeit
from arena.errors import SettingError

_MAX_LINE = 16 * 2**20


class Heading(NamedTuple):
    """What a run must share with the stored tuning to continue it. `bots` has each one's version by its name."""

    bots: dict[str, str]
    terms: dict[str, str]
    seed: int


def read_heading(folder: Path) -> Heading | None:
    path = folder / TUNING_LOG
    if not path.exists():
        return None
    with path.open("rb") as file:
        try:
            stored = json.loads(file.readline(_MAX_LINE))
            return Heading(dict(stored["bots"]), dict(stored["terms"]), int(stored["seed"]))
        except (ValueError, TypeError, KeyError, RecursionError):
            raise _damaged(path, 1) from None


def only_void(folder: Path) -> bool:
    """Whether the log has steps, and a void game in each."""
    with (folder / TUNING_LOG).open("rb") as file:
        steps = map(_read_step, islice(iter(lambda: file.readline(_MAX_LINE), b""), 1, None))
        try:
            return next(steps).void > 0 and all(step.void for step in steps)
        except (StopIteration, ValueError, TypeError, KeyError, RecursionError):
            return False


class StepLog:
    """The log in a locked `folder`, which has this `heading` or does not exist yet. Read `steps` before adding any."""

    def __init__(self, folder: Path, heading: Heading) -> None:
        self._path = path = folder / TUNING_LOG
        if not path.exists():
            draft = path.with_name(f".{path.name}.draft")
            draft.write_text(json.dumps(heading._asdict() | {"seed": str(heading.seed)}) + "\n")
            draft.replace(path)
        self._file = path.open("r+b")

    def steps(self, spsa: Spsa) -> Iterator[SearchStep]:
        """The stored steps. The caller gives each to `spsa` at once. A last line that a kill cut short is removed."""
        file = self._file
        file.readline()
        while (line := file.readline(_MAX_LINE)).endswith(b"\n"):
            try:
                step = _read_step(line)
                whole = step[:2] == spsa.planned[spsa.done][:2] and abs(step.lead) <= 1
            except (ValueError, TypeError, KeyError, RecursionError):
                whole = False
            if not whole:
                raise _damaged(self._path, spsa.done + 2)
            yield step
        if file.read(1):
            raise _damaged(self._path, spsa.done + 2)
        file.truncate(file.seek(-len(line), os.SEEK_END))

    def add(self, step: SearchStep) -> None:
        fields = step._asdict() | {"forfeit": step.forfeit and step.forfeit._asdict()}
        self._file.write(json.dumps(fields).encode() + b"\n")
        self._file.flush()

    def close(self) -> None:
        self._file.close()


def _read_step(line: bytes) -> SearchStep:
    step = SearchStep(**json.loads(line))
    forfeit = StepForfeit(**step.forfeit) if isinstance(step.forfeit, dict) else None
    if forfeit and forfeit.values:
        forfeit = forfeit._replace(values=tuple(forfeit.values))
    counts = int(step.forfeited), int(step.opponent_forfeited)
    void = int(step.void), str(step.why_void)
    return SearchStep(tuple(step.plus), tuple(step.minus), float(step.lead), bool(step.alike), *counts, forfeit, *void)


def _damaged(path: Path, line: int) -> SettingError:
    keep = "Remove that line and all after it to continue from there, or start" if line > 1 else "Start"
    return SettingError(f"line {line:,} of {path} is damaged. {keep} again with --fresh, which deletes nothing.")
