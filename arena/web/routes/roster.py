"""The routes of a league's roster and deadline. All but `/entrant` are for the organiser."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any, TypeVar

from fastapi import APIRouter, Depends, Response

from arena.config.closes import moment_text
from arena.errors import SettingError
from arena.league.deadline import extend_deadline, find_holder
from arena.league.entrants import enrol, personal_tokens, reissue_token
from arena.league.errors import Forbidden, InvalidInput
from arena.reports.roster import roster_csv
from arena.web.dependencies import CurrentCaller, CurrentLeague
from arena.web.routes.bots import NO_STORE, bot_status, screen
from arena.web.schemas import DeadlineInfo, ExtensionRequest, ListedEntrant, OwnStatus, RosterResponse, TokenResponse

T = TypeVar("T")

router = APIRouter(tags=["roster"], dependencies=[Depends(screen)])
log = logging.getLogger(__name__)


@router.get("/entrant")
async def own_status(league: CurrentLeague, caller: CurrentCaller) -> OwnStatus:
    """For the holder of a personal token: their name, bot, deadline and last verdict."""
    registry, deadline = league.registry, league.registry.access.deadline
    entrant, closed = registry.require_personal_token(caller), None
    try:
        registry.require_entrant(caller)
        registry.name_for(caller, entrant.name)
    except Forbidden as refusal:
        closed = str(refusal)
    return OwnStatus(
        name=entrant.name,
        bot=bot_status(league, entrant.name) if registry.is_submitted(entrant.name) else None,
        closes=DeadlineInfo.of(deadline.of(entrant.key)) if deadline else None,
        closed=closed,
        checking=league.submissions.is_queued(entrant.name),
        receipt=league.submissions.receipts.get(entrant.name),
    )


@router.get("/roster")
async def entrants(league: CurrentLeague, caller: CurrentCaller) -> RosterResponse:
    """Every entrant, with their token and whether they have submitted."""
    league.registry.require_organiser(caller)
    roster, deadline = await _call(enrol, league.config), league.registry.access.deadline
    tokens = await _call(personal_tokens, league.config, roster)
    extensions = {key: DeadlineInfo.of(until) for key, until in deadline.extensions.items()} if deadline else {}
    listed = [
        ListedEntrant(
            name=one.name,
            id=one.row.id,
            status=one.status,
            submitted=one.submitted,
            extension=extensions.get(one.key),
            token=tokens.get(one.name),
        )
        for one in roster.entrants
    ]
    return RosterResponse(entrants=listed, warnings=roster.warnings)


@router.get("/roster.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
async def entrants_csv(league: CurrentLeague, caller: CurrentCaller) -> Response:
    """What `arena roster --tokens --format csv` prints, after the byte order mark that Excel needs."""
    league.registry.require_organiser(caller)
    roster = await _call(enrol, league.config)
    tokens = await _call(personal_tokens, league.config, roster)
    text = roster_csv(roster, roster.entrants, league.registry.access.deadline, tokens)
    return Response(text.encode("utf-8-sig"), 200, NO_STORE | {"Content-Disposition": "attachment"}, "text/csv")


@router.post("/roster/token")
async def new_token(league: CurrentLeague, caller: CurrentCaller, name: str) -> TokenResponse:
    """Give the entrant with this id or name a new token, and end the old one."""
    league.registry.require_organiser(caller)
    entrant = await _call((await _call(enrol, league.config)).find, name)
    token = await _call(reissue_token, league.config, entrant)
    log.info("the token of %s is reissued", entrant.name)
    return TokenResponse(token=token)


@router.put("/deadline")
async def extend(league: CurrentLeague, caller: CurrentCaller, change: ExtensionRequest) -> DeadlineInfo:
    """Extend the deadline for all or for one, and give the deadline that they now have."""
    league.registry.require_organiser(caller)
    holder = "" if change.name is None else (await _call(find_holder, league.config, change.name))[0]
    until = await _call(extend_deadline, league.config, change.until, holder)
    await league.registry.access.refresh()
    if not holder:
        log.info("submissions close at %s", moment_text(until))
    return DeadlineInfo.of(until)


async def _call(work: Callable[..., T], *arguments: Any) -> T:
    """Do `work` in a thread. The words of its refusal may quote the roster, so they go to the organiser and no log."""
    try:
        return await asyncio.to_thread(work, *arguments)
    except SettingError as error:
        words = str(error).rstrip(".")
        raise InvalidInput(f"{words[:1].upper()}{words[1:]}.") from None
