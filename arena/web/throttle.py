"""Refuses what comes too often."""

import math
import time
from collections import Counter, deque

from fastapi import HTTPException

_MINUTE = 60


class Throttle:
    """Allows each source `most` of `what` in any minute. It remembers only that minute."""

    def __init__(self, most: int, what: str) -> None:
        self._most = most
        self._what = what
        self._recent: deque[tuple[float, str]] = deque()
        self._counts: Counter[str] = Counter()

    def count(self, source: str) -> None:
        now, recent = time.monotonic(), self._recent
        while recent and recent[0][0] <= now - _MINUTE:
            old = recent.popleft()[1]
            self._counts[old] -= 1
            if not self._counts[old]:
                del self._counts[old]
        if self._counts[source] >= self._most:
            wait = math.ceil(next(when for when, other in recent if other == source) + _MINUTE - now)
            message = f"The limit is {self._most} {self._what} in a minute. Try again in {wait} s."
            raise HTTPException(429, message, {"Retry-After": str(wait)})
        recent.append((now, source))
        self._counts[source] += 1
