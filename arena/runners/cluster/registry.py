"""Works out which Dask workers may play: each opens a session, and must get every bot of the field to `ready`."""

import logging
import time
from collections import deque
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from arena.entries.entry import CannotPlay
from arena.entries.snapshot import Snapshot, pack
from arena.errors import ArenaError, MachineError
from arena.hosting.guards import Guards
from arena.runners.cluster.connection import Call, Connection, WorkerInfo
from arena.runners.cluster.messages import SessionRequest
from arena.runners.cluster.tasks import admit_bot, forget_bots, open_session
from arena.runners.observer import RunObserver
from arena.text import counted, quoted, shorten

UNUSABLE_TIMEOUT = 30.0
"""How many seconds to wait for a usable worker, when the cluster has only unusable ones."""
_MAX_RETRIES = 5
_MAX_BYTES_SENDING = 64 * 2**20
"""The size of all the bots that are being sent to workers at once. A larger bot is sent alone."""

log = logging.getLogger(__name__)


@dataclass(eq=False)
class DaskWorker:
    """A Dask worker during one session. `to_try`, `trying` and `failed` hold bots' versions."""

    address: str
    info: WorkerInfo
    to_try: deque[str]
    trying: dict[str, tuple[Call, int]] = field(default_factory=dict)
    failed: dict[str, CannotPlay] = field(default_factory=dict)
    session: Call | None = None
    guards: Guards | None = None
    refusal: str | None = None
    retries: int = 0
    """How often its session has been opened again since it last played."""

    def __str__(self) -> str:
        named = self.info.name != self.address
        return f"worker {quoted(self.info.name)} at {self.address}" if named else f"worker {self.address}"

    @property
    def ready(self) -> bool:
        return self.guards is not None and not (self.to_try or self.trying or self.failed or self.refusal)

    def cancel_calls(self) -> None:
        for call in filter(None, [self.session, *(call for call, _ in self.trying.values())]):
            call.cancel()
        self.trying.clear()


class WorkerRegistry:
    """The Dask workers of a run, and which bots each can start.

    A bot is `admitted` once any machine has got it to `ready`. A worker that then cannot is at fault, not the bot.
    """

    def __init__(self, connection: Connection, request: SessionRequest, root: Path, observer: RunObserver) -> None:
        self.workers: dict[str, DaskWorker] = {}
        self.admitted: set[str] = set()
        self.names: dict[str, str] = {}
        self._connection = connection
        self._request = request
        self._snapshots: dict[str, Snapshot] = {}
        self._packed_folder = root / "packed-bots"
        self._packed_folder.mkdir()
        self._observer = observer
        self._field: list[str] = []
        self._updated = False
        self._expects_worker = False
        """Whether a usable worker has left, so that another may come in its place."""
        self._empty_since: float | None = None

    @property
    def usable(self) -> list[DaskWorker]:
        return [worker for worker in self.workers.values() if not worker.refusal]

    def add(self, snapshot: Snapshot) -> None:
        """Add a bot to the field. No worker is ready until it has tried it."""
        if snapshot.version not in self._field:
            self._field.append(snapshot.version)
            self._snapshots[snapshot.version] = snapshot
            (self._packed_folder / snapshot.version).write_bytes(pack(snapshot))
            for worker in self.usable:
                worker.to_try.append(snapshot.version)

    def mark_admitted(self, version: str) -> None:
        self.admitted.add(version)
        for worker in self.usable:
            if failure := worker.failed.get(version):
                detail = "".join(f"\n    {line}" for line in shorten(failure.detail, 1000).splitlines())
                bot = quoted(self.names.get(version, version))
                self._refuse(worker, f"the bot {bot} starts on another machine, but here it {failure.reason}{detail}")

    def drop(self, version: str) -> None:
        """Take a bot that is at fault out of the field, so that no more workers try it."""
        self._field.remove(version)
        for worker in self.workers.values():
            worker.failed.pop(version, None)
            if version in worker.to_try:
                worker.to_try.remove(version)

    def retain(self, versions: Collection[str]) -> list[Snapshot]:
        """Forget all other bots, here and on the workers, and return those that are left."""
        trying = {version for worker in self.workers.values() for version in worker.trying}
        if unused := [version for version in self._snapshots if version not in versions and version not in trying]:
            for version in unused:
                if version in self._field:
                    self.drop(version)
                del self._snapshots[version]
                self.admitted.discard(version)
                self.names.pop(version, None)
                (self._packed_folder / version).unlink(missing_ok=True)
            for worker in self.usable:
                self._connection.call([worker.address], lambda *_: None, forget_bots, self._request.run, unused)
        return list(self._snapshots.values())

    def failures(self, version: str) -> list[CannotPlay]:
        """What stopped a bot on each worker, once it has failed on all that there are."""
        usable = self.usable
        if all(version in worker.failed for worker in usable):
            return [worker.failed[version] for worker in usable]
        return []

    def update(self, infos: Mapping[str, WorkerInfo]) -> None:
        """Follow the scheduler's list of workers."""
        for address in self.workers.keys() - infos.keys():
            worker = self.workers.pop(address)
            worker.cancel_calls()
            if not worker.refusal:
                self._expects_worker = True
                self._note(f"The {worker} has left. Its unfinished games go to the others.")
        for address in sorted(infos.keys() - self.workers.keys()):
            worker = self._open_session(address, infos[address])
            joined = f"The {worker} has joined, with {counted(worker.info.threads, 'thread')}."
            if self._updated:
                self._note(joined)
            else:
                log.info("%s", joined)
        self._updated = True

    def send_bots(self) -> None:
        """Send out the bots that there is room for. Raise MachineError if no worker is likely ever to play."""
        usable = self.usable
        sending = sum(size for worker in usable for _, size in worker.trying.values())
        for worker in usable:
            while worker.guards and worker.to_try and len(worker.trying) < 2 * worker.info.threads:
                size = (self._packed_folder / worker.to_try[0]).stat().st_size
                if sending and sending + size > _MAX_BYTES_SENDING:
                    break
                self._send(worker, worker.to_try.popleft())
                sending += size
        if usable:
            self._empty_since = None
        elif self._updated:
            self._check_empty_cluster()

    def handle_failure(self, worker: DaskWorker, outcome: object) -> None:
        """Act on a task's failure: an exception, or the message of a worker that has another release."""
        if isinstance(outcome, ArenaError | str):
            self._refuse(worker, str(outcome))
        elif isinstance(outcome, ImportError | AttributeError):
            self._refuse(worker, f"it has no Arena, or another version ({outcome}). Install the same, and restart it.")
        else:
            self.reopen_session(worker, outcome)

    def reopen_session(self, worker: DaskWorker, why: object) -> None:
        """Open a new session on a worker, which may have been restarted under the same address."""
        if worker.retries >= _MAX_RETRIES:
            self._refuse(worker, f"Dask keeps failing Arena's tasks there ({shorten(repr(why), 300)}).")
        elif self._is_current(worker):
            log.info("%s gets a new session, after %r", worker, why)
            worker.cancel_calls()
            self._open_session(worker.address, worker.info).retries = worker.retries + 1

    def _is_current(self, worker: DaskWorker) -> bool:
        """Whether this session is in use. Answers may come after it has left, or was refused or replaced."""
        return self.workers.get(worker.address) is worker and not worker.refusal

    def _refuse(self, worker: DaskWorker, reason: str) -> None:
        if self._is_current(worker):
            self._expects_worker = self._expects_worker and not worker.ready
            worker.refusal = reason
            worker.cancel_calls()
            self._warn(f"the {worker} is not used: {reason}")

    def _open_session(self, address: str, info: WorkerInfo) -> DaskWorker:
        worker = self.workers[address] = DaskWorker(address, info, deque(self._field))
        opened = partial(self._on_opened, worker)
        worker.session = self._connection.call([address], opened, open_session, self._request, hold=True)
        return worker

    def _on_opened(self, worker: DaskWorker, _: str | None, outcome: object) -> None:
        if isinstance(outcome, Guards):
            worker.guards = outcome
            if outcome.warning and not worker.retries:
                self._warn(f"on the {worker}, {outcome.warning}")
        else:
            self.handle_failure(worker, outcome)

    def _send(self, worker: DaskWorker, version: str) -> None:
        packed, tried = (self._packed_folder / version).read_bytes(), partial(self._on_tried, worker, version)
        call = self._connection.call(
            [worker.address], tried, admit_bot, self._request.run, self._snapshots[version], packed
        )
        worker.trying[version] = call, len(packed)

    def _on_tried(self, worker: DaskWorker, version: str, _: str | None, outcome: object) -> None:
        if not worker.trying.pop(version, None) or version not in self._field:
            return
        if outcome is None:
            self.mark_admitted(version)
        elif isinstance(outcome, CannotPlay):
            worker.failed[version] = outcome
            if version in self.admitted:
                self.mark_admitted(version)
        else:
            self.handle_failure(worker, outcome)

    def _check_empty_cluster(self) -> None:
        """Warn that no worker is usable, and in time give up if there are only unusable ones.

        There is no time limit for workers that have left or not yet come, as a batch system may take hours.
        """
        if self._empty_since is None:
            self._empty_since = time.monotonic()
            self._warn(f"the cluster has no {'usable ' if self.workers else ''}worker. Waiting for one to join.")
        elif not self.workers or self._expects_worker:
            self._empty_since = time.monotonic()
        elif time.monotonic() - self._empty_since > UNUSABLE_TIMEOUT:
            reasons = [f"{worker}: {str(worker.refusal).splitlines()[0]}" for worker in self.workers.values()]
            raise MachineError(
                "no worker of the cluster can be used. No bot is blamed, and the stored games are safe. Fix this, "
                "and run again:\n  " + "\n  ".join(reasons[:20])
            )

    def _note(self, message: str) -> None:
        log.info("%s", message)
        self._observer.note(message)

    def _warn(self, message: str) -> None:
        log.warning("%s", message)
        self._observer.warn(message)
