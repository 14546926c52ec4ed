"""The person or bot in one seat of a live game: what they have been shown, and their connection."""

import asyncio
import time
from collections import deque
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from arena.league.tokens import new_secret
from arena.runners.run import BotSource
from arena.web.live.referee import SeatView

Outbox: TypeAlias = asyncio.Queue[dict[str, Any] | None]
"""The messages that wait for one socket. None is the last."""
_MAX_UNSENT = 200
_MAX_LOGGED_STEPS = 60


@dataclass(eq=False)
class Participant:
    name: str
    bot: BotSource | None = None
    ticket: str = field(default_factory=new_secret, repr=False)
    outbox: Outbox | None = None
    away_since: float = field(default_factory=time.monotonic)
    left: bool = False
    view: SeatView | None = None
    move: str | None = None
    """Their move in the present position, while others still owe theirs."""
    refusal: str = ""
    """Why the game refused their last free-form move in the present position."""
    writes_moves: bool = False
    """Whether they have been asked for a free-form move."""
    log: deque[dict[str, Any]] = field(default_factory=lambda: deque(maxlen=_MAX_LOGGED_STEPS))

    def send(self, message: dict[str, Any] | None) -> None:
        """Queue a message if they are connected. Each is complete in itself, so a slow reader may lose the oldest."""
        if self.outbox:
            if self.outbox.qsize() >= _MAX_UNSENT:
                self.outbox.get_nowait()
            self.outbox.put_nowait(message)

    def connect(self, outbox: Outbox | None) -> None:
        """Close their socket, if they have one, and use this one instead."""
        self.send(None)
        self.outbox, self.away_since = outbox, time.monotonic()

    def away_for(self, now: float) -> float:
        return 0 if self.outbox or self.bot else now - self.away_since
