"""Both ends of the connection between the web server and the coordinator, which is another process."""

import asyncio
from multiprocessing.connection import Connection

from arena.entries.snapshot import Snapshot
from arena.errors import SettingError
from arena.league.errors import Conflict
from arena.runners.job import RunContext
from arena.tournament.coordinator import Coordinator


class CoordinatorClient:
    """Asks the coordinator to change the field, which is `snapshots`. The store shows a change when its call returns.

    Making one waits until the league has begun. Make one request at a time.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.context: RunContext = connection.recv()
        self.snapshots: dict[str, Snapshot] = connection.recv()

    async def require_room(self, name: str, snapshot: Snapshot) -> None:
        await asyncio.to_thread(self._request, "require_room", name, snapshot)

    async def set_bot(self, name: str, snapshot: Snapshot | None) -> None:
        """Enter a bot, or with no snapshot withdraw it."""
        await asyncio.to_thread(self._request, "set_bot", name, snapshot)

    def _request(self, *request: object) -> None:
        self._connection.send(request)
        response = self._connection.recv()
        if isinstance(response, Conflict):
            raise response
        self.snapshots = response


def accept_client(coordinator: Coordinator, connection: Connection) -> None:
    coordinator.step()
    connection.send(coordinator.context)
    connection.send(coordinator.snapshots)


def answer_client(coordinator: Coordinator, connection: Connection) -> None:
    """Answer one request. A change of the field holds at once, and the next step writes it to the store."""
    request, name, snapshot = connection.recv()
    if request == "require_room":
        try:
            coordinator.check_can_join(name, snapshot)
        except SettingError as no_room:
            return connection.send(Conflict(f"The league has no room for it: {no_room}"))
    else:
        coordinator.enter(name, snapshot) if snapshot else coordinator.withdraw(name)
        coordinator.step()
    return connection.send(coordinator.snapshots)
