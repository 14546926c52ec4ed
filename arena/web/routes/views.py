"""The routes that anybody may read."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response

from arena.authoring.starters.bots import starter_extensions
from arena.entries.languages import LANGUAGES
from arena.errors import SettingError
from arena.web import limits
from arena.web.documents import About, GameList, Leaderboard, Overview, Replay, Rules
from arena.web.league import TheLeague
from arena.web.upload import KINDS

router = APIRouter(tags=["views"])
_STARTERS = {ending: LANGUAGES[ending].name for ending in LANGUAGES if ending in starter_extensions()}


@router.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
async def page(league: TheLeague, request: Request) -> Response:
    return (await league.standings.latest()).page.answer(request)


@router.get("/leaderboard.json", response_model=Leaderboard)
async def leaderboard(league: TheLeague, request: Request) -> Response:
    return (await league.standings.latest()).leaderboard.answer(request)


@router.get("/overview.json", response_model=Overview)
async def overview(league: TheLeague, request: Request) -> Response:
    return (await league.standings.latest()).overview.answer(request)


@router.get("/games.json", response_model=GameList)
async def games(
    league: TheLeague,
    request: Request,
    bot: Annotated[list[str] | None, Query(max_length=8, description="Only games with each of these.")] = None,
    forfeits: Annotated[bool, Query(description="Only those that one of them, or anybody, forfeited.")] = False,
    offset: Annotated[int, Query(ge=0, le=limits.GAMES_SKIPPED)] = 0,
    limit: Annotated[int, Query(ge=1, le=limits.GAMES_LISTED)] = 20,
) -> Response:
    """The games that count, newest first."""
    return (await league.archive.games(bot or [], forfeits, offset, limit)).answer(request)


@router.get("/games/{id}.json", response_model=Replay)
async def replay(league: TheLeague, request: Request, id: str) -> Response:
    """A stored game, or the game of a table once it has been played to its end."""
    table = league.lobby.tables.get(id)
    if table and table.record:
        return (await league.archive.replay(table.game, table.record)).answer(request)
    return (await league.archive.stored_replay(id)).answer(request)


@router.get("/league.json")
async def about(league: TheLeague) -> About:
    """What can be submitted and played here."""
    return About(
        name=league.config.name,
        game=league.config.game.name,
        closed=league.register.why_closed,
        kinds=KINDS,
        starters=_STARTERS,
        limits={"upload": limits.UPLOAD, "unpacked": limits.UNPACKED, "files": limits.FILES, "name": limits.NAME},
        games=league.lobby.describe(),
    )


@router.get("/rules.json", response_model=Rules)
async def rules(league: TheLeague, request: Request) -> Response:
    return league.rules.answer(request)


@router.get("/starter.{ending}", response_class=Response)
async def starter(league: TheLeague, ending: str) -> Response:
    """A bot that plays the league's game at random: `/starter.py`, `/starter.c` and so on."""
    try:
        source = await league.archive.starter(f".{ending}")
    except SettingError as error:
        raise HTTPException(404, str(error)) from None
    return Response(source, 200, {"Content-Disposition": "attachment"}, "text/plain")
