"""A worker's failures, which are the machine's and never a bot's."""

import traceback
from collections import Counter

from arena.errors import ArenaError, MachineError
from arena.runners.job import Job, Task
from arena.text import quoted

SHUTDOWN_SECONDS = 0.5
"""How long before its worker a bot may die at a shutdown, which ends processes in any order."""
_MAX_DEATHS = 3


def as_machine_error(error: Exception) -> ArenaError:
    """Any exception in a worker, as an error that can be shown to the organiser."""
    if isinstance(error, ArenaError):
        return error
    if isinstance(error, OSError | MemoryError):
        why = str(error) or ("out of memory" if isinstance(error, MemoryError) else type(error).__name__)
        return MachineError(
            f"the machine failed a worker ({why}). No bot is blamed, and the stored games "
            "are safe: put it right, or lower `workers`, and run again."
        )
    return MachineError(f"a worker failed, and no bot is blamed:\n{''.join(traceback.format_exception(error))}")


class DeathCounter:
    """A count of the workers that died at each task, which tells a chance death from a task that kills them all."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def count(self, task: Task, how: str) -> None:
        """Note that a worker died during `task`. Raise MachineError if it should not be tried again."""
        doing = _describe(task)
        self._counts[doing] += 1
        if self._counts[doing] >= _MAX_DEATHS:
            raise MachineError(
                f"{_MAX_DEATHS} workers in a row died ({how}) while {doing}. No bot is blamed, and the stored "
                "games are safe. If the machine is out of memory, lower `workers` or `limits.memory`."
            )


def _describe(task: Task) -> str:
    if isinstance(task, Job):
        return f"playing game {task.setup.id} ({', '.join(map(quoted, task.setup.bots))})"
    return f"starting the bot of version {task.version[:12]}"
