"""The parts of a running league, as its routes are handed them."""

import socket
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request
from fastapi.requests import HTTPConnection
from fastapi.security import APIKeyHeader, HTTPAuthorizationCredentials, HTTPBearer

from arena.config.model import Config
from arena.reports.page import FRONT_END
from arena.web.archive import Archive
from arena.web.desk import Desk
from arena.web.intake import Intake
from arena.web.play.lobby import Lobby
from arena.web.prepared import Prepared
from arena.web.register import Caller, Register
from arena.web.rulebook import rulebook
from arena.web.standings import Standings
from arena.web.tokens import Tokens

_STATIC = Path(__file__).parent / "static"
_OWN_FILES = (
    *("server.js", "forms.js", "lobby.js", "pacing.js", "table.js", "mine.js", "submit.js", "rules.js"),
    *("organiser.js", "league.js", "league.css", "play.css"),
)
_TOKEN = HTTPBearer(scheme_name="token", description="The entrants' token, or the organiser's.", auto_error=False)
_KEY = APIKeyHeader(name="Arena-Key", scheme_name="key", description="A bot's key.", auto_error=False)


class League:
    def __init__(self, config: Config, tokens: Tokens, desk: Desk, forker: socket.socket) -> None:
        self.config = config
        self.desk = desk
        self.register = Register(config, tokens, desk)
        self.intake = Intake(self.register, desk.context, forker)
        self.lobby = Lobby(config, desk, forker)
        self.archive = Archive(config.output, config.game)
        games = [offer.game for offer in self.lobby.offers.values()]
        views = [file for game in games for file in game.view_files]
        self.standings = Standings(config.output, [*FRONT_END, *views, *(_STATIC / name for name in _OWN_FILES)])
        self.rules = Prepared.of(rulebook(games))


async def _league(connection: HTTPConnection) -> League:
    league: League = connection.app.state.league
    return league


async def _caller(
    request: Request,
    token: Annotated[HTTPAuthorizationCredentials | None, Depends(_TOKEN)],
    key: Annotated[str | None, Depends(_KEY)],
) -> Caller:
    return Caller(address_of(request), token.credentials if token else "", key or "")


def address_of(request: Request) -> str:
    """Behind a proxy on this machine, uvicorn takes it from X-Forwarded-For."""
    return request.client.host if request.client else ""


TheLeague = Annotated[League, Depends(_league)]
TheCaller = Annotated[Caller, Depends(_caller)]
