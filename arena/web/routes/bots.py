"""The routes that need a token or a key. A name is a parameter, since not every name could be part of a path."""

from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Request, Response

from arena.web.documents import Chatter, Entered, Key, Opening, Receipt, Withdrawal
from arena.web.league import League, TheCaller, TheLeague

_PRIVATE = {"Cache-Control": "no-store"}
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


async def _keep_private(response: Response) -> None:
    response.headers.update(_PRIVATE)


router = APIRouter(tags=["bots"], dependencies=[Depends(_keep_private)])


@router.post("/bots", openapi_extra={"requestBody": {"required": True, "content": _FILE}})
async def submit(
    league: TheLeague,
    caller: TheCaller,
    request: Request,
    filename: Annotated[str, Query(description="Its ending gives the language, or is `.zip`.")],
    name: Annotated[str | None, Query(description="Left out, it is the file's name without its ending.")] = None,
) -> Receipt:
    """Check the file in the body and, if it passes, enter it. Needs the token, and the key of a name that is taken."""
    receipt = await league.intake.submit(caller, name, filename, request)
    if receipt.accepted:
        league.standings.field_changed()
    return receipt


@router.get("/bots")
async def entered(league: TheLeague, caller: TheCaller, name: str | None = None) -> list[Entered]:
    """Every bot for the organiser, or the one named for the holder of its key."""
    if name is None:
        league.register.need_organiser(caller)
    else:
        league.register.need_holder(caller, name)
    return [_describe(league, bot) for bot in (league.register.names() if name is None else [name])]


@router.patch("/bots")
async def withdraw(league: TheLeague, caller: TheCaller, name: str, change: Withdrawal) -> Entered:
    """Withdraw a bot, with its key or the organiser's token. The organiser can also bring it back."""
    league.register.need_holder(caller, name)
    if change.withdrawn:
        await league.register.place(name, None)
    else:
        league.register.need_organiser(caller)
        await league.intake.bring_back(name)
    league.standings.field_changed()
    return _describe(league, name)


@router.get("/bots/source", response_class=Response, responses={200: {"content": _FILE}})
async def source(league: TheLeague, caller: TheCaller, name: str) -> Response:
    """The file of a bot's newest accepted version, as it was sent. Needs its key or the organiser's token."""
    league.register.need_holder(caller, name)
    submission = await league.register.source(name)
    disposition = f"attachment; filename*=UTF-8''{quote(submission.filename, safe='')}"
    return Response(submission.upload, 200, _PRIVATE | {"Content-Disposition": disposition}, "application/octet-stream")


@router.get("/bots/chatter")
async def chatter(league: TheLeague, caller: TheCaller, name: str, game: str) -> Chatter:
    """What else a bot wrote in one game. Needs its key or the organiser's token."""
    league.register.need_holder(caller, name)
    return await league.archive.chatter(game, name)


@router.post("/bots/key")
async def reissue(league: TheLeague, caller: TheCaller, name: str) -> Key:
    """For the organiser: give a bot a new key, and end the old one."""
    league.register.need_organiser(caller)
    return Key(key=await league.register.reissue(name))


@router.put("/submissions")
async def open_or_close(league: TheLeague, caller: TheCaller, change: Opening) -> Opening:
    """For the organiser. Submissions that are already queued still get their verdicts."""
    league.register.need_organiser(caller)
    await league.register.set_open(change.open)
    return change


def _describe(league: League, name: str) -> Entered:
    holding = league.register.summaries.get(name)
    state: Literal["playing", "withdrawn", "excluded", "disqualified"] = "excluded"
    if name in league.config.disqualified:
        state = "disqualified"
    elif name in league.desk.snapshots:
        state = "playing"
    elif holding and holding.withdrawn:
        state = "withdrawn"
    if holding and league.register.is_submitted(name):
        return Entered(bot=name, state=state, submitted=holding.submitted, filename=holding.filename)
    return Entered(bot=name, state=state, submitted=None, filename=None)
