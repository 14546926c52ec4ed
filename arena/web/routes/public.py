"""The routes that anybody may read."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from arena.authoring.starters.bots import own_starters, starter_extensions
from arena.errors import SettingError
from arena.league import limits
from arena.league.errors import NotFound
from arena.league.upload import endings
from arena.reports.exporting.kit import is_offered
from arena.web.dependencies import CurrentLeague
from arena.web.schemas import (
    DeadlineInfo,
    GameList,
    LeaderboardResponse,
    LeagueInfo,
    OverviewResponse,
    ReplayResponse,
    RulesResponse,
)

router = APIRouter(tags=["views"])


@router.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
async def page(league: CurrentLeague, request: Request) -> Response:
    return (await league.cache.latest()).page.respond(request)


@router.get("/leaderboard.json", response_model=LeaderboardResponse)
async def leaderboard(league: CurrentLeague, request: Request) -> Response:
    return (await league.cache.latest()).leaderboard.respond(request)


@router.get("/overview.json", response_model=OverviewResponse)
async def overview(league: CurrentLeague, request: Request) -> Response:
    return (await league.cache.latest()).overview.respond(request)


@router.get("/games.json", response_model=GameList)
async def games(
    league: CurrentLeague,
    request: Request,
    bot: Annotated[list[str] | None, Query(max_length=8, description="Only games with each of these.")] = None,
    forfeits: Annotated[bool, Query(description="Only those that one of them, or anybody, forfeited.")] = False,
    offset: Annotated[int, Query(ge=0, le=limits.MAX_GAMES_SKIPPED)] = 0,
    limit: Annotated[int, Query(ge=1, le=limits.MAX_GAMES_LISTED)] = 20,
) -> Response:
    """The games that count, newest first."""
    return (await league.reader.games(bot or [], forfeits, offset, limit)).respond(request)


@router.get("/games/{id}.json", response_model=ReplayResponse)
async def replay(league: CurrentLeague, request: Request, id: str) -> Response:
    """A stored game, or a live game once it has been played to its end."""
    live = league.lobby.games.get(id)
    if live and live.record:
        return (await league.reader.replay(live.game, live.record)).respond(request)
    return (await league.reader.stored_replay(id)).respond(request)


@router.get("/league.json")
async def about(league: CurrentLeague) -> LeagueInfo:
    """What can be submitted and played here."""
    game = league.config.game
    extensions = list(own_starters(game)) if game.runs_bots else starter_extensions(game)
    access = league.registry.access
    await access.refresh(max_age=1)
    return LeagueInfo(
        name=league.config.name,
        game=league.config.game.name,
        closed=league.registry.why_closed,
        open=league.registry.is_open,
        closes=DeadlineInfo.of(access.deadline.closes) if access.deadline else None,
        roster=access.has_roster,
        kinds=endings(league.languages),
        starters={suffix: row.name for suffix, row in league.languages.items() if suffix in extensions},
        kit=is_offered(league.config),
        limits={
            "upload": limits.MAX_UPLOAD_BYTES,
            "unpacked": limits.MAX_UNPACKED_BYTES,
            "files": limits.MAX_FILES,
            "name": limits.MAX_NAME_LENGTH,
        },
        games=league.lobby.describe(),
    )


@router.get("/rules.json", response_model=RulesResponse)
async def rules(league: CurrentLeague, request: Request) -> Response:
    return league.rules.respond(request)


@router.get("/starter.{ending}", response_class=Response)
async def starter(league: CurrentLeague, ending: str) -> Response:
    """A bot that plays the league's game at random: `/starter.py`, `/starter.c` and so on."""
    try:
        source = await league.reader.starter(f".{ending}")
    except SettingError as error:
        raise NotFound(str(error)) from None
    return Response(source, 200, {"Content-Disposition": "attachment"}, "text/plain")


@router.get("/kit.zip", response_class=Response, responses={200: {"content": {"application/zip": {}}}})
async def kit(league: CurrentLeague) -> Response:
    """The rules, the starters, the game's code and a tournament file, for practice at home."""
    if not is_offered(league.config):
        raise NotFound("This league has no kit.")
    return Response(await league.reader.kit(), 200, {"Content-Disposition": "attachment"}, "application/zip")
