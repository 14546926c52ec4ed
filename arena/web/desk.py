"""The server's connection to the coordinator, which lives in another process."""

import asyncio
from multiprocessing.connection import Connection

from arena.entries.snapshot import Snapshot
from arena.errors import SettingError
from arena.runners.job import RunContext
from arena.tournament.coordinator import Coordinator


class Desk:
    """Making one waits until the league has begun. Ask one thing at a time.

    `snapshots` is the field by name. The store shows a change by the time that the call returns.
    """

    def __init__(self, line: Connection) -> None:
        self._line = line
        self.context: RunContext = line.recv()
        self.snapshots: dict[str, Snapshot] = line.recv()

    async def check_can_join(self, name: str, snapshot: Snapshot) -> None:
        await asyncio.to_thread(self._ask, "check_can_join", name, snapshot)

    async def place(self, name: str, snapshot: Snapshot | None) -> None:
        """Enter a bot, or with no snapshot withdraw it."""
        await asyncio.to_thread(self._ask, "place", name, snapshot)

    def _ask(self, *question: object) -> None:
        self._line.send(question)
        reply = self._line.recv()
        if isinstance(reply, SettingError):
            raise reply
        self.snapshots = reply


def open_desk(coordinator: Coordinator, line: Connection) -> None:
    coordinator.step()
    line.send(coordinator.context)
    line.send(coordinator.snapshots)


def answer(coordinator: Coordinator, line: Connection) -> None:
    """Deal with the Desk's next question."""
    question, name, snapshot = line.recv()
    if question == "check_can_join":
        try:
            coordinator.check_can_join(name, snapshot)
        except SettingError as no_room:
            return line.send(no_room)
    else:
        coordinator.enter(name, snapshot) if snapshot else coordinator.withdraw(name)
        coordinator.step()
    return line.send(coordinator.snapshots)
