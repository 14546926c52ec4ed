"""What FastAPI hands to the routes: the parts of the running league, and the caller."""

import socket
from typing import Annotated, cast

from fastapi import Depends, Request
from fastapi.requests import HTTPConnection
from fastapi.security import APIKeyHeader, HTTPAuthorizationCredentials, HTTPBearer

from arena.config.model import Config
from arena.entries.languages import is_installed
from arena.league.bot_registry import BotRegistry, Caller
from arena.league.coordinator_client import CoordinatorClient
from arena.league.submission_queue import SubmissionQueue
from arena.league.tokens import Tokens
from arena.web.cached_response import CachedResponse
from arena.web.front_end import front_end
from arena.web.game_reader import GameReader
from arena.web.leaderboard_cache import LeaderboardCache
from arena.web.live.lobby import Lobby
from arena.web.rules import rules_document

_TOKEN = HTTPBearer(scheme_name="token", description="An entrant's token, or the organiser's.", auto_error=False)
_KEY = APIKeyHeader(name="Arena-Key", scheme_name="key", description="A bot's key.", auto_error=False)


class League:
    def __init__(self, config: Config, tokens: Tokens, coordinator: CoordinatorClient, spawner: socket.socket) -> None:
        self.config = config
        self.registry = BotRegistry(config, tokens, coordinator)
        self.submissions = SubmissionQueue(self.registry, coordinator.context, spawner, config.languages)
        self.lobby = Lobby(config, coordinator, spawner)
        self.reader = GameReader(config)
        self.languages = {suffix: row for suffix, row in config.languages.items() if is_installed(row)}
        """Those that this machine can run."""
        games = list(dict.fromkeys([config.game, *(offer.game for offer in self.lobby.offers.values())]))
        self.cache = LeaderboardCache(config.output, front_end(games))
        self.rules = CachedResponse.of_json(rules_document(games))


async def _league(connection: HTTPConnection) -> League:
    return cast(League, connection.app.state.league)


async def _caller(
    request: Request,
    token: Annotated[HTTPAuthorizationCredentials | None, Depends(_TOKEN)],
    key: Annotated[str | None, Depends(_KEY)],
) -> Caller:
    return Caller(client_address(request), token.credentials if token else "", key or "")


def client_address(request: Request) -> str:
    """The sender's IP address. Behind a proxy on this machine, uvicorn takes it from X-Forwarded-For."""
    return request.client.host if request.client else ""


CurrentLeague = Annotated[League, Depends(_league)]
CurrentCaller = Annotated[Caller, Depends(_caller)]
