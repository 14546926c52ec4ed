"""Whether Arena runs inside somebody else's program, whose signals, timers, streams and logging it must leave alone."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_embedded = ContextVar("embedded", default=False)


def is_embedded() -> bool:
    """Whether this thread is in a call that another program has made."""
    return _embedded.get()


@contextmanager
def embedded() -> Iterator[None]:
    token = _embedded.set(True)
    try:
        yield
    finally:
        _embedded.reset(token)
