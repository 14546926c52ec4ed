"""The person or bot in one seat of a live game: what they have been shown, and their connection."""

import asyncio
import re
import time
import unicodedata
from collections import deque
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from arena.league import limits
from arena.league.errors import InvalidInput
from arena.league.tokens import new_secret
from arena.league.upload import clean_name
from arena.runners.run import BotSource
from arena.web.live.referee import SeatView

Outbox: TypeAlias = asyncio.Queue[dict[str, Any] | None]
"""The messages that wait for one socket. None is the last."""
_MAX_UNSENT = 200
_MAX_LOGGED_STEPS = 60
_JOINERS = re.compile("(?<=[^\x00-\x7f])[\u200c\u200d\U000e0020-\U000e007f]")
"""The unseen characters within an emoji such as a family or a flag, and within words of Persian and Hindi."""


def person_name(typed: str) -> str:
    """A person's name in one spelling. It follows the rules of a bot's name, but may have joiners."""
    clean_name(_JOINERS.sub("", typed))
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > limits.MAX_NAME_LENGTH:
        raise InvalidInput(f"A name must have from 1 to {limits.MAX_NAME_LENGTH} characters.")
    return name


@dataclass(eq=False)
class Participant:
    name: str
    bot: BotSource | None = None
    ticket: str = field(default_factory=new_secret, repr=False)
    outbox: Outbox | None = None
    away_since: float = field(default_factory=time.monotonic)
    has_connected: bool = False
    must_confirm: bool = False
    """Whether the game starts only after a ping from them. An open socket does not prove that somebody is there."""
    confirmed: bool = False
    earlier_seat: int | None = None
    """In a rematch, their seat in the game before."""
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
        self.has_connected, self.confirmed = True, False

    def away_for(self, now: float) -> float:
        return 0 if self.outbox or self.bot else now - self.away_since
