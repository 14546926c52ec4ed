"""The FastAPI application: its routes, and the response to each kind of failure."""

import logging

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect

from arena import __version__
from arena.errors import ArenaError
from arena.league import errors
from arena.text import shorten
from arena.web.dependencies import League
from arena.web.routes import bots, live_games, public, roster
from arena.web.schemas import ErrorResponse

_STATUS = {
    errors.WrongToken: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.TooLarge: 413,
    errors.InvalidInput: 422,
    errors.RateLimited: 429,
    errors.Busy: 503,
}

log = logging.getLogger(__name__)


def make_app(league: League) -> FastAPI:
    # The usual /docs page is left out, since it loads its scripts from another site.
    app = FastAPI(
        title="Arena league",
        version=__version__,
        servers=[{"url": "."}],  # A proxy may show the league under any path.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        responses={"4XX": {"model": ErrorResponse}},
        exception_handlers={
            errors.Refusal: _refused,
            RequestValidationError: _invalid,
            ArenaError: _failed,
            OSError: _failed,
            errors.Disconnected: _disconnected,
            ClientDisconnect: _disconnected,
        },
    )
    app.state.league = league
    for routes in (public, bots, roster, live_games):
        app.include_router(routes.router)
    return app


async def _refused(request: Request, refusal: errors.Refusal) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if isinstance(refusal, errors.WrongToken) else {}
    if refusal.retry_seconds is not None:
        headers["Retry-After"] = str(refusal.retry_seconds)
    return JSONResponse({"detail": str(refusal)}, _STATUS[type(refusal)], headers)


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    """Name the wrong fields. FastAPI's own response would repeat what was sent."""
    problems = [f"{shorten(str(problem['loc'][-1]))}: {problem['msg']}" for problem in error.errors()[:5]]
    return JSONResponse({"detail": "; ".join(problems).encode(errors="replace").decode()}, 422)


async def _failed(request: Request, error: Exception) -> Response:
    """Log the message and do not send it: it may name folders of this machine, or quote a game's code."""
    log.error("%s %s failed: %s", request.method, shorten(request.scope["path"]), error)
    return JSONResponse({"detail": "The league's machine failed. The organiser's arena.log has the reason."}, 503)


async def _disconnected(request: Request, error: Exception) -> Response:
    return Response(None, 400)
