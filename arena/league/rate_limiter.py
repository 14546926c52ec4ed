"""Limits how often one source may do something."""

import math
import time
from collections import Counter, deque

from arena.league.errors import RateLimited

_WINDOW_SECONDS = 60


class RateLimiter:
    """Allows each source `limit` of `what` in any minute. It remembers only that minute."""

    def __init__(self, limit: int, what: str) -> None:
        self._limit = limit
        self._what = what
        self._recent: deque[tuple[float, str]] = deque()
        self._counts: Counter[str] = Counter()

    def count(self, source: str) -> None:
        now, recent = time.monotonic(), self._recent
        while recent and recent[0][0] <= now - _WINDOW_SECONDS:
            old = recent.popleft()[1]
            self._counts[old] -= 1
            if not self._counts[old]:
                del self._counts[old]
        if self._counts[source] >= self._limit:
            wait = math.ceil(next(when for when, other in recent if other == source) + _WINDOW_SECONDS - now)
            raise RateLimited(f"The limit is {self._limit} {self._what} in a minute. Try again in {wait} s.", wait)
        recent.append((now, source))
        self._counts[source] += 1
