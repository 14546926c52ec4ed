"""The web server's process: FastAPI on uvicorn."""

import asyncio
import gc
import multiprocessing
import os
import resource
import socket
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection

import uvicorn
import websockets  # noqa: F401  (Without it uvicorn would start, and refuse every live game.)

from arena.config.model import Config
from arena.errors import ArenaError
from arena.league import limits
from arena.league.address import ListenAddress
from arena.league.coordinator_client import CoordinatorClient
from arena.league.tokens import Tokens
from arena.tournament.log import logging_to
from arena.web.app import make_app
from arena.web.dependencies import League
from arena.web.middleware import SECURITY_HEADERS, SecurityMiddleware

_THREAD_SWITCH_SECONDS = 0.001
"""The event loop waits this long after each of its system calls while another thread draws a replay."""


def serve(config: Config, address: ListenAddress, tokens: Tokens, pipe: Connection, spawner: socket.socket) -> None:
    """Serve until killed. Every change is in the store before its response is sent, so nothing needs saving."""
    threading.Thread(target=_exit_with_coordinator, daemon=True).start()
    _raise_file_limit()
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    try:
        coordinator = CoordinatorClient(pipe)
    except EOFError:
        return
    with logging_to(config.output):
        asyncio.run(_run(League(config, tokens, coordinator, spawner), address))


async def _run(league: League, address: ListenAddress) -> None:
    league.submissions.start(league.cache.field_changed)
    settings = uvicorn.Config(
        SecurityMiddleware(make_app(league), address),
        lifespan="off",
        log_level="error",
        access_log=False,
        server_header=False,
        headers=SECURITY_HEADERS,
        limit_concurrency=limits.MAX_CONNECTIONS,
        timeout_keep_alive=30,
        ws_max_size=limits.MAX_FREE_FORM_MESSAGE_BYTES,
        ws_per_message_deflate=False,
    )
    await asyncio.gather(uvicorn.Server(settings).serve([address.listener]), league.lobby.clean_up(), _warm_up(league))


async def _warm_up(league: League) -> None:
    """Load the libraries before the first viewer comes, and hide them from the garbage collector."""
    with suppress(ArenaError):
        await league.cache.latest()
    gc.freeze()


def _exit_with_coordinator() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _raise_file_limit() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * limits.MAX_CONNECTIONS if hard == resource.RLIM_INFINITY else min(2 * limits.MAX_CONNECTIONS, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
