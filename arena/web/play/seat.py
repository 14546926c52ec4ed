"""One seat of a live game: who sits there, what they have been shown, and their connection."""

import asyncio
import time
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from arena.web.play.refereeing import Bot, Sight
from arena.web.tokens import new_secret

_STEPS_TOLD = 60
_MAX_UNSENT = 200


class Outbox:
    """The messages for one socket. Each is the seat's whole view, so a slow reader may lose the oldest."""

    def __init__(self) -> None:
        self._unsent: deque[dict[str, Any] | None] = deque(maxlen=_MAX_UNSENT)
        self._filled = asyncio.Event()

    def put(self, message: dict[str, Any] | None) -> None:
        """None is the last."""
        self._unsent.append(message)
        self._filled.set()

    async def get(self) -> dict[str, Any] | None:
        while not self._unsent:
            self._filled.clear()
            await self._filled.wait()
        return self._unsent.popleft()


@dataclass(eq=False)
class Seat:
    name: str
    bot: Bot | None = None
    ticket: str = field(default_factory=new_secret, repr=False)
    outbox: Outbox | None = None
    away_since: float = field(default_factory=time.monotonic)
    left: bool = False
    sight: Sight | None = None
    move: str | None = None
    """Its answer to the present position, while others still owe theirs."""
    log: deque[dict[str, Any]] = field(default_factory=lambda: deque(maxlen=_STEPS_TOLD))

    def connect(self, outbox: Outbox | None) -> None:
        """A seat has one socket, the newest."""
        if self.outbox:
            self.outbox.put(None)
        self.outbox, self.away_since = outbox, time.monotonic()

    def away_for(self, now: float) -> float:
        return 0 if self.outbox or self.bot else now - self.away_since
