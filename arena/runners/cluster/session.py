"""One run's place on one Dask worker: its folder, its game, its bots and its slots."""

import resource
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from arena.entries.entry import CannotPlay
from arena.entries.snapshot import Snapshot, unpack
from arena.errors import GameError, MachineError
from arena.hosting.guards import find_guards
from arena.hosting.workspace import Workspace
from arena.referee.limits import Limits
from arena.runners.cluster.messages import BatchResult, Terms, Unprepared
from arena.runners.deaths import Deaths
from arena.runners.runner import SHUTDOWN_SECONDS, Job, RunContext
from arena.runners.worker import Admission, Task
from arena.runners.worker_process import Slot, SlotDied
from arena.store.codec import PackedGame
from arena.text import size

_LONGEST_BATCH = 0.8
"""No game of a batch is begun after this many seconds."""
_HELD_UP = 1.0
"""After this many seconds, a batch's finished games do not wait for the one in play."""


class WorkerSession:
    """Any thread may use it. Whatever it raises but Unprepared and GameError means that the worker is of no use."""

    def __init__(self, terms: Terms, threads: int) -> None:
        self.guards = find_guards(terms.sandbox)
        _check_memory(terms.limits)
        self.closed = False
        self._terms = terms
        self._threads = threads
        self._admitted: dict[str, Snapshot] = {}
        self._idle: SimpleQueue[Slot | None] = SimpleQueue()
        for _ in range(threads):
            self._idle.put(None)
        self._workspace = Workspace()
        try:
            self._context = RunContext(self._place_game(), terms.limits, self.guards, self._workspace.root)
            self._try_slots()
        except BaseException:
            self.close()
            raise

    def admit(self, version: str, packed: bytes, greeting: str) -> CannotPlay | None:
        """Build a bot and take it as far as `ready`. Return what stopped it."""
        deaths = Deaths()
        while True:
            try:
                with self._slot() as slot:
                    task = Admission(replace(unpack(packed, self._context.root), version=version), greeting)
                    failure: CannotPlay | None = self._finish(slot, [task])[0]
                    if failure:
                        # Only a slot that outlives the bot may speak against it.
                        time.sleep(SHUTDOWN_SECONDS)
                        self._finish(slot, [])
                    else:
                        self._admitted[version] = task.snapshot
                    return failure
            except SlotDied as death:
                deaths.count(task, str(death))

    def play(self, jobs: Sequence[Job], send_ahead: Callable[[BatchResult], None]) -> BatchResult:
        """Play the first of `jobs`, as many as fit into a batch's time."""
        games: list[PackedGame] = []
        try:
            snapshots = {version: self._admitted[version] for job in jobs for version in job.versions}
        except KeyError:
            raise Unprepared from None
        began, sent = time.monotonic(), 0
        try:
            with self._slot() as slot:
                for answers in self._run(slot, jobs, snapshots):
                    games += answers
                    if not answers and len(games) > sent and time.monotonic() - began > _HELD_UP:
                        send_ahead(BatchResult(games))
                        sent = len(games)
                return BatchResult(games, slot.take_lines(), time.monotonic() - began)
        except SlotDied as death:
            return BatchResult(games, slot.take_lines(), death=str(death))
        except GameError as bug:
            # The traceback should name the file that the game's author has.
            raise GameError(str(bug).replace(self._context.game_spec, self._terms.game_spec)) from None

    def close(self) -> None:
        """End every slot and bot, and remove the folder. Only one thread may call it."""
        self.closed = True
        slots = list(filter(None, [self._idle.get() for _ in range(self._threads)]))
        # A thread that is waiting for a slot can now find the station closed.
        self._idle.put(None)
        with closing(self._workspace):
            for slot in slots:
                slot.stop()
            for slot in slots:
                slot.end()

    def _place_game(self) -> str:
        terms = self._terms
        if terms.game_source is None:
            return terms.game_spec
        file = self._workspace.root / "game" / Path(terms.game_spec).name
        file.parent.mkdir()
        file.write_bytes(terms.game_source)
        return str(file)

    def _try_slots(self) -> None:
        """Start them all at once, and hear from one that the game is the right one."""
        for _ in range(self._threads):
            slot = self._idle.get()
            try:
                slot = Slot(self._context, self._terms.game_version)
            finally:
                self._idle.put(slot)
        try:
            with self._slot() as slot:
                self._finish(slot, [])
        except SlotDied as death:
            raise MachineError(f"its process for games does not start ({death}). See the worker's log.") from None

    @contextmanager
    def _slot(self) -> Iterator[Slot]:
        """An idle slot. After any failure it is ended, and the next use starts another."""
        slot = self._idle.get()
        try:
            if self.closed:
                raise Unprepared
            if slot is None or slot.ended:
                slot = Slot(self._context, self._terms.game_version)
            yield slot
        except BaseException:
            if slot:
                slot.end()
            raise
        finally:
            self._idle.put(slot)

    def _run(self, slot: Slot, tasks: Sequence[Task], snapshots: dict[str, Snapshot]) -> Iterator[list[Any]]:
        for answers in slot.run(tasks, snapshots, _LONGEST_BATCH):
            if self.closed:
                raise Unprepared
            yield answers

    def _finish(self, slot: Slot, tasks: Sequence[Task]) -> list[Any]:
        return [answer for answers in self._run(slot, tasks, {}) for answer in answers]


def _check_memory(limits: Limits) -> None:
    """Bots inherit the worker's `ulimit`, and must not die of one that is below what they were promised."""
    for flag, most in (
        ("-v", resource.getrlimit(resource.RLIMIT_AS)[0]),
        ("-d", resource.getrlimit(resource.RLIMIT_DATA)[1]),
    ):
        if most != resource.RLIM_INFINITY and most < limits.memory:
            raise MachineError(f"its `ulimit {flag}` of {size(most)} is below limits.memory, {size(limits.memory)}.")
