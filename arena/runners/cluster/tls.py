"""Keeps one broken TLS connection from breaking the others of its thread (CPython issue 148594).

OpenSSL has one queue of errors for each thread, and Python does not empty it before a read or a write. What a departed
peer left there is then raised, as BrokenPipeError, on a healthy connection that merely has nothing to read yet.

It imports nothing of Arena, so that a copy can be given to `dask scheduler --preload` on any machine.
"""

import _ssl
import ctypes
import ssl
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from typing import Any


def dask_setup(server: object) -> None:
    """Dask calls this for `--preload`."""
    isolate_connections()


@cache
def isolate_connections() -> None:
    """Have every TLS socket of this process empty the queue before it reads or sends."""
    clear = _find_clear()

    def clearing(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def call(*arguments: Any, **keywords: Any) -> Any:
            clear()
            return method(*arguments, **keywords)

        return call

    for name in ("read", "write", "send", "do_handshake"):
        setattr(ssl.SSLSocket, name, clearing(getattr(ssl.SSLSocket, name)))


def _find_clear() -> Callable[[], object]:
    """`ERR_clear_error`, from the very OpenSSL that Python uses."""
    with suppress(AttributeError, OSError):
        function = ctypes.PyDLL(_ssl.__file__).ERR_clear_error
        function.restype = None
        return function
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

    def clear() -> None:
        # Where OpenSSL is linked in and hidden, this is a slower way to it: Python calls it on refusing a cipher.
        with suppress(ssl.SSLError):
            context.set_ciphers("no-such-cipher")

    return clear
