"""Works out which Dask workers may play: each opens a station, and must get every bot of the field to `ready`."""

import logging
import time
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from arena.entries.entry import CannotPlay
from arena.entries.snapshot import Snapshot, pack
from arena.errors import ArenaError, MachineError
from arena.hosting.guards import Guards
from arena.runners.cluster.connection import Call, Connection, Listed
from arena.runners.cluster.messages import SessionRequest
from arena.runners.cluster.tasks import admit_bot, open_session
from arena.runners.runner import RunObserver
from arena.text import counted, quoted, shorten

PATIENCE = 30.0
"""The seconds for which a cluster that has only unusable workers is given to find a better one."""
_MAX_SETBACKS = 5
_MAX_BYTES_OUT = 64 * 2**20
"""Of bots on their way to workers. One larger bot travels alone."""

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Member:
    """One stay of a Dask worker. Each collection is of bots' versions."""

    address: str
    listed: Listed
    to_try: deque[str]
    trying: dict[str, tuple[Call, int]] = field(default_factory=dict)
    failed: dict[str, CannotPlay] = field(default_factory=dict)
    session: Call | None = None
    guards: Guards | None = None
    refusal: str | None = None
    setbacks: int = 0
    """How often it has been prepared again since it last played."""

    def __str__(self) -> str:
        named = self.listed.name != self.address
        return f"worker {quoted(self.listed.name)} at {self.address}" if named else f"worker {self.address}"

    @property
    def ready(self) -> bool:
        return self.guards is not None and not (self.to_try or self.trying or self.failed or self.refusal)

    def let_go(self) -> None:
        for call in filter(None, [self.session, *(call for call, _ in self.trying.values())]):
            call.cancel()
        self.trying.clear()


class WorkerRegistry:
    """A bot is `proven` once any machine has got it to `ready`. A worker that then cannot is at fault, not the bot."""

    def __init__(self, connection: Connection, request: SessionRequest, root: Path, observer: RunObserver) -> None:
        self.members: dict[str, Member] = {}
        self.proven: set[str] = set()
        self.names: dict[str, str] = {}
        self._connection = connection
        self._request = request
        self._parcels = root / "parcels"
        self._parcels.mkdir()
        self._observer = observer
        self._field: list[str] = []
        self._counted = self._vacancy = False
        self._empty_since: float | None = None

    @property
    def candidates(self) -> list[Member]:
        return [member for member in self.members.values() if not member.refusal]

    def add(self, snapshot: Snapshot) -> None:
        """No worker is ready until it has tried this bot."""
        if snapshot.version not in self._field:
            self._field.append(snapshot.version)
            (self._parcels / snapshot.version).write_bytes(pack(snapshot))
            for member in self.candidates:
                member.to_try.append(snapshot.version)

    def prove(self, version: str) -> None:
        self.proven.add(version)
        for member in self.candidates:
            if failure := member.failed.get(version):
                detail = "".join(f"\n    {line}" for line in shorten(failure.detail, 1000).splitlines())
                bot = quoted(self.names.get(version, version))
                self._refuse(member, f"the bot {bot} starts on another machine, but here it {failure.reason}{detail}")

    def drop(self, version: str) -> None:
        """The bot is at fault, and no worker need try it."""
        self._field.remove(version)
        for member in self.members.values():
            member.failed.pop(version, None)
            if version in member.to_try:
                member.to_try.remove(version)

    def failures(self, version: str) -> list[CannotPlay]:
        """What stopped a bot on each worker, once it has failed on all that there are."""
        candidates = self.candidates
        if all(version in member.failed for member in candidates):
            return [member.failed[version] for member in candidates]
        return []

    def take_census(self, listed: Mapping[str, Listed]) -> None:
        for address in self.members.keys() - listed.keys():
            member = self.members.pop(address)
            member.let_go()
            if not member.refusal:
                self._vacancy = True
                self._note(f"The {member} has left. Its unfinished games go to the others.")
        for address in sorted(listed.keys() - self.members.keys()):
            member = self._enlist(address, listed[address])
            joined = f"The {member} has joined, with {counted(member.listed.threads, 'thread')}."
            if self._counted:
                self._note(joined)
            else:
                log.info("%s", joined)
        self._counted = True

    def tend(self) -> None:
        """Send out the bots that there is room for. Raise MachineError if no worker is likely ever to play."""
        candidates = self.candidates
        out = sum(size for member in candidates for _, size in member.trying.values())
        for member in candidates:
            while member.guards and member.to_try and len(member.trying) < 2 * member.listed.threads:
                size = (self._parcels / member.to_try[0]).stat().st_size
                if out and out + size > _MAX_BYTES_OUT:
                    break
                self._send(member, member.to_try.popleft())
                out += size
        if candidates:
            self._empty_since = None
        elif self._counted:
            self._bear_emptiness()

    def mishap(self, member: Member, outcome: object) -> None:
        """Act on a task's failure: an exception, or the words of a worker that has another release."""
        if isinstance(outcome, ArenaError | str):
            self._refuse(member, str(outcome))
        elif isinstance(outcome, ImportError | AttributeError):
            self._refuse(member, f"it has no Arena, or another version ({outcome}). Install the same, and restart it.")
        else:
            self.prepare_again(member, outcome)

    def prepare_again(self, member: Member, why: object) -> None:
        """Start afresh with a worker that may have been restarted under the same address."""
        if member.setbacks >= _MAX_SETBACKS:
            self._refuse(member, f"Dask keeps failing Arena's tasks there ({shorten(repr(why), 300)}).")
        elif self._serves(member):
            log.info("%s is prepared again, after %r", member, why)
            member.let_go()
            self._enlist(member.address, member.listed).setbacks = member.setbacks + 1

    def _serves(self, member: Member) -> bool:
        """An answer may come after its worker has left, or has been refused or prepared again."""
        return self.members.get(member.address) is member and not member.refusal

    def _refuse(self, member: Member, reason: str) -> None:
        if self._serves(member):
            self._vacancy = self._vacancy and not member.ready
            member.refusal = reason
            member.let_go()
            self._warn(f"the {member} is not used: {reason}")

    def _enlist(self, address: str, listed: Listed) -> Member:
        member = self.members[address] = Member(address, listed, deque(self._field))
        opened = partial(self._opened, member)
        member.session = self._connection.call([address], opened, open_session, self._request, hold=True)
        return member

    def _opened(self, member: Member, _: str | None, outcome: object) -> None:
        if isinstance(outcome, Guards):
            member.guards = outcome
            if outcome.warning and not member.setbacks:
                self._warn(f"on the {member}, {outcome.warning}")
        else:
            self.mishap(member, outcome)

    def _send(self, member: Member, version: str) -> None:
        packed, tried = (self._parcels / version).read_bytes(), partial(self._tried, member, version)
        call = self._connection.call([member.address], tried, admit_bot, self._request.run, version, packed)
        member.trying[version] = call, len(packed)

    def _tried(self, member: Member, version: str, _: str | None, outcome: object) -> None:
        if not member.trying.pop(version, None) or version not in self._field:
            return
        if outcome is None:
            self.prove(version)
        elif isinstance(outcome, CannotPlay):
            member.failed[version] = outcome
            if version in self.proven:
                self.prove(version)
        else:
            self.mishap(member, outcome)

    def _bear_emptiness(self) -> None:
        """Workers that have left or not yet come are awaited for ever, as a batch system may take hours."""
        if self._empty_since is None:
            self._empty_since = time.monotonic()
            self._warn(f"the cluster has no {'usable ' if self.members else ''}worker. Waiting for one to join.")
        elif not self.members or self._vacancy:
            self._empty_since = time.monotonic()
        elif time.monotonic() - self._empty_since > PATIENCE:
            reasons = [f"{member}: {str(member.refusal).splitlines()[0]}" for member in self.members.values()]
            raise MachineError(
                "no worker of the cluster can be used. No bot is blamed, and the stored games are safe. Put this "
                "right, and run again:\n  " + "\n  ".join(reasons[:20])
            )

    def _note(self, message: str) -> None:
        log.info("%s", message)
        self._observer.note(message)

    def _warn(self, message: str) -> None:
        log.warning("%s", message)
        self._observer.warn(message)
