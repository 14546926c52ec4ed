"""Tells a worker that happened to die from a task that kills every worker."""

from collections import Counter

from arena.errors import MachineError
from arena.runners.runner import Job
from arena.runners.worker import Task
from arena.text import quoted

_MAX_DEATHS = 3


def cause_of_death(code: int) -> str:
    return f"signal {-code}" if code < 0 else f"exit status {code}"


class Deaths:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def count(self, task: Task, how: str) -> None:
        """A worker died at `task`. Raise MachineError if it should not be tried again."""
        doing = _in_words(task)
        self._counts[doing] += 1
        if self._counts[doing] >= _MAX_DEATHS:
            raise MachineError(
                f"{_MAX_DEATHS} workers in a row died ({how}) while {doing}. No bot is blamed, and the stored "
                "games are safe. If the machine is out of memory, lower `workers` or `limits.memory`."
            )


def _in_words(task: Task) -> str:
    if isinstance(task, Job):
        return f"playing game {task.setup.id} ({', '.join(map(quoted, task.setup.bots))})"
    return f"starting the bot of version {task.snapshot.version[:12]}"
