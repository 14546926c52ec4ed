"""The server's connection to the coordinator, which lives in another process."""

import asyncio
from multiprocessing.connection import Connection

from arena.errors import SettingError
from arena.hosting.snapshot import Snapshot
from arena.tournament.coordinator import Coordinator
from arena.tournament.runner import Venue


class Desk:
    """Making one waits until the league has begun. Ask one thing at a time.

    `snapshots` is the field by name. The store shows a change by the time that the call returns.
    """

    def __init__(self, line: Connection) -> None:
        self._line = line
        self.venue: Venue = line.recv()
        self.snapshots: dict[str, Snapshot] = line.recv()

    async def check_room(self, name: str, snapshot: Snapshot) -> None:
        await asyncio.to_thread(self._ask, "check_room", name, snapshot)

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
    line.send(coordinator.venue)
    line.send(coordinator.snapshots)


def answer(coordinator: Coordinator, line: Connection) -> None:
    """Deal with the Desk's next question."""
    question, name, snapshot = line.recv()
    if question == "check_room":
        try:
            coordinator.check_room(name, snapshot)
        except SettingError as no_room:
            return line.send(no_room)
    else:
        coordinator.enter(name, snapshot) if snapshot else coordinator.withdraw(name)
        coordinator.step()
    return line.send(coordinator.snapshots)
