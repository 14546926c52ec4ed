"""The limit on how often one source may do something."""

import time

import pytest

from arena.league.errors import RateLimited
from arena.league.rate_limiter import RateLimiter


def test_it_forgets_after_a_minute_and_keeps_sources_apart(monkeypatch):
    limiter, now = RateLimiter(2, "things"), [1000]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    for source, pause in (("a", 20), ("a", 10), ("b", 0)):
        limiter.count(source)
        now[0] += pause
    with pytest.raises(RateLimited, match="Try again in 30 s"):
        limiter.count("a")
    now[0] = 1060
    limiter.count("a")
