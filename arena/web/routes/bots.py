"""The routes that need a token or a key. A name is a parameter, since not every name could be part of a path."""

from dataclasses import replace
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Request, Response

from arena.league.receipt import Receipt
from arena.web.dependencies import CurrentCaller, CurrentLeague, League
from arena.web.schemas import BotStatus, DeadlineInfo, DebugOutput, KeyResponse, SubmissionsSetting, WithdrawalRequest

NO_STORE = {"Cache-Control": "no-store"}
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


async def screen(league: CurrentLeague, caller: CurrentCaller, response: Response) -> None:
    """What every route with a secret does first."""
    response.headers.update(NO_STORE)
    await league.registry.screen(caller)


router = APIRouter(tags=["bots"], dependencies=[Depends(screen)])


@router.post("/bots", openapi_extra={"requestBody": {"required": True, "content": _FILE}})
async def submit(
    league: CurrentLeague,
    caller: CurrentCaller,
    request: Request,
    filename: Annotated[str, Query(description="Its extension gives the language, or is `.zip`.")],
    name: Annotated[str | None, Query(description="Default: the file's. A personal token has its own.")] = None,
    keep_key: Annotated[bool, Query(description="Give a new name the key that is sent: 32 random hex digits.")] = False,
) -> Receipt:
    """Check the file in the body and, if it passes, enter it. Needs the token, and the key of a name that is taken."""
    caller = replace(caller, keep_key=keep_key)
    return await league.submissions.submit(caller, name, filename, request.stream(), request.receive)


@router.get("/bots", operation_id="entered_bots_get")
async def list_bots(league: CurrentLeague, caller: CurrentCaller, name: str | None = None) -> list[BotStatus]:
    """Every bot for the organiser, or the one named for whoever has its key."""
    if name is None:
        league.registry.require_organiser(caller)
        same = await league.reader.identical()
        return [
            bot_status(league, bot).model_copy(update={"identical": same.get(bot)}) for bot in league.registry.names()
        ]
    league.registry.require_owner(caller, name)
    return [bot_status(league, name)]


@router.patch("/bots")
async def withdraw(league: CurrentLeague, caller: CurrentCaller, name: str, change: WithdrawalRequest) -> BotStatus:
    """Withdraw a bot, with its key or the organiser's token. The organiser can also bring it back."""
    league.registry.require_owner(caller, name)
    if change.withdrawn:
        league.registry.require_may_withdraw(caller, name)
        await league.registry.set_bot(name, None)
    else:
        league.registry.require_organiser(caller)
        await league.submissions.reinstate(name)
    league.cache.field_changed()
    return bot_status(league, name)


@router.get("/bots/source", response_class=Response, responses={200: {"content": _FILE}})
async def source(league: CurrentLeague, caller: CurrentCaller, name: str) -> Response:
    """The file of a bot's newest accepted version, as it was sent. Needs its key or the organiser's token."""
    league.registry.require_owner(caller, name)
    submission = await league.registry.source(name)
    disposition = f"attachment; filename*=UTF-8''{quote(submission.filename, safe='')}"
    return Response(submission.upload, 200, NO_STORE | {"Content-Disposition": disposition}, "application/octet-stream")


@router.get("/bots/chatter", operation_id="chatter_bots_chatter_get")
async def debug_output(league: CurrentLeague, caller: CurrentCaller, name: str, game: str) -> DebugOutput:
    """A bot's debug output in one game. Needs its key or the organiser's token."""
    league.registry.require_owner(caller, name)
    return await league.reader.debug_output(game, name)


@router.post("/bots/key")
async def reissue(league: CurrentLeague, caller: CurrentCaller, name: str) -> KeyResponse:
    """For the organiser: give a bot a new key, and end the old one."""
    league.registry.require_organiser(caller)
    return KeyResponse(key=await league.registry.reissue_key(name))


@router.put("/submissions")
async def open_or_close(league: CurrentLeague, caller: CurrentCaller, change: SubmissionsSetting) -> SubmissionsSetting:
    """For the organiser. Submissions that are already queued still get their verdicts."""
    league.registry.require_organiser(caller)
    await league.registry.set_open(change.open)
    return change


def bot_status(league: League, name: str) -> BotStatus:
    info = league.registry.summaries[name] if league.registry.is_submitted(name) else None
    submitted, filename = (info.submitted, info.filename) if info else (None, None)
    access = league.registry.access
    until = access.deadline.extensions.get(access.holder(name)) if access.deadline else None
    extension = DeadlineInfo.of(until) if until else None
    state = league.registry.state(name)
    return BotStatus(bot=name, state=state, submitted=submitted, filename=filename, extension=extension)
