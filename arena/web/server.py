"""The web server's process: FastAPI on uvicorn."""

import asyncio
import gc
import logging
import multiprocessing
import os
import resource
import socket
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect

from arena import __version__
from arena.config.model import Config
from arena.errors import ArenaError
from arena.text import shorten
from arena.tournament.log import logging_to
from arena.web import limits
from arena.web.address import ListenAddress
from arena.web.desk import Desk
from arena.web.documents import Refusal
from arena.web.gate import HEADERS, Gate
from arena.web.league import League
from arena.web.routes import bots, tables, views
from arena.web.tokens import Tokens

_TURN_OF_A_THREAD = 0.001
"""The event loop waits this long after each of its system calls while another thread draws a replay."""

log = logging.getLogger(__name__)


def serve(config: Config, address: ListenAddress, tokens: Tokens, line: Connection, forker: socket.socket) -> None:
    """Serve until killed. All that matters is in the store by the time that it is promised, so nothing needs saving."""
    threading.Thread(target=_end_with_coordinator, daemon=True).start()
    _allow_connections()
    sys.setswitchinterval(_TURN_OF_A_THREAD)
    try:
        desk = Desk(line)
    except EOFError:
        return
    with logging_to(config.output):
        asyncio.run(_run(League(config, tokens, desk, forker), address))


def make_app(league: League) -> FastAPI:
    # The usual /docs page is left out, since it loads its scripts from another site.
    app = FastAPI(
        title="Arena league",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        responses={"4XX": {"model": Refusal}},
        exception_handlers={
            RequestValidationError: _invalid,
            ArenaError: _failed,
            OSError: _failed,
            ClientDisconnect: _unheard,
        },
    )
    app.state.league = league
    for routes in (views, bots, tables):
        app.include_router(routes.router)
    return app


async def _run(league: League, address: ListenAddress) -> None:
    settings = uvicorn.Config(
        Gate(make_app(league), address),
        lifespan="off",
        log_level="error",
        access_log=False,
        server_header=False,
        headers=HEADERS,
        limit_concurrency=limits.CONNECTIONS,
        timeout_keep_alive=30,
        ws_max_size=limits.MESSAGE,
        ws_per_message_deflate=False,
    )
    await asyncio.gather(uvicorn.Server(settings).serve([address.listener]), league.lobby.keep_tidy(), _warm_up(league))


async def _warm_up(league: League) -> None:
    """Spare the first viewer the wait for the libraries, and the collector from ever looking through them again."""
    with suppress(ArenaError):
        await league.standings.latest()
    gc.freeze()


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    """FastAPI's own answer would repeat what was sent."""
    faults = [f"{shorten(str(fault['loc'][-1]))}: {fault['msg']}" for fault in error.errors()[:5]]
    return JSONResponse({"detail": "; ".join(faults).encode(errors="replace").decode()}, 422)


async def _failed(request: Request, error: Exception) -> Response:
    """The message may name folders of this machine, or quote a game's code."""
    log.error("%s %s failed: %s", request.method, shorten(request.scope["path"]), error)
    return JSONResponse({"detail": "The league's machine failed. The organiser's arena.log has the reason."}, 503)


async def _unheard(request: Request, error: ClientDisconnect) -> Response:
    return Response(None, 400)


def _end_with_coordinator() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _allow_connections() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * limits.CONNECTIONS if hard == resource.RLIM_INFINITY else min(2 * limits.CONNECTIONS, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
