"""The routes of live games, which need no token."""

import asyncio
import json
import time
from contextlib import suppress

from fastapi import APIRouter, Request, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from arena.league import limits
from arena.web.dependencies import CurrentLeague, client_address
from arena.web.live.game import LiveGame
from arena.web.live.participant import Outbox, Participant
from arena.web.live.schemas import Invitation, JoinRequest, MoveMessage, NewGameRequest, SeatTicket, TicketMessage

router = APIRouter(tags=["play"])
NO_SEAT, REPLACED, BAD_MESSAGE, TOO_LONG = 4404, 4409, 4400, 1009
"""The codes with which a socket is closed."""
_MAX_IGNORED_MESSAGES = 20
_MIN_PING_SECONDS = 1


class _TooLongError(Exception):
    """A message is longer than its sender may send."""


@router.post("/tables", operation_id="open_table_tables_post")
async def open_game(league: CurrentLeague, request: Request, wanted: NewGameRequest) -> SeatTicket:
    """Take a seat in a new live game or, against anyone, in one that waits. Then open its socket, `/tables/{id}`."""
    return league.lobby.open(wanted, client_address(request))


@router.get("/tables/{id}")
async def invitation(league: CurrentLeague, id: str) -> Invitation:
    live = league.lobby.find(id)
    return Invitation(game=live.game.name, seats=live.seats, names=live.names, status=live.status)


@router.post("/tables/{id}", operation_id="join_table_tables__id__post")
async def join_game(league: CurrentLeague, id: str, guest: JoinRequest) -> SeatTicket:
    """Take a free seat in a friend's game."""
    return league.lobby.join(id, guest.name)


@router.post("/tables/{id}/rematch")
async def rematch(league: CurrentLeague, request: Request, id: str, seat: TicketMessage) -> SeatTicket:
    """Take a seat in the rematch of a finished game between people. It starts when all have asked for it."""
    return league.lobby.rematch(id, seat.ticket, client_address(request))


@router.websocket("/tables/{id}")
async def game_socket(league: CurrentLeague, socket: WebSocket, id: str) -> None:
    """Play one seat. Its ticket comes in a message, since a proxy would log it in a URL."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            first = TicketMessage.model_validate_json(await asyncio.wait_for(_read(socket), limits.MESSAGE_TIMEOUT))
            live = league.lobby.games.get(id)
            code = await _play(socket, live, person) if live and (person := live.find(first.ticket)) else NO_SEAT
        except (ValidationError, TimeoutError):
            code = BAD_MESSAGE
        except _TooLongError:
            code = TOO_LONG
        # The other side may have closed it first.
        with suppress(RuntimeError):
            await socket.close(code)


async def _play(socket: WebSocket, live: LiveGame, person: Participant) -> int:
    outbox = Outbox()
    live.connect(person, outbox)
    tasks = [asyncio.create_task(_receive_moves(socket, live, person)), asyncio.create_task(_send_all(socket, outbox))]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        if person.outbox is outbox:
            live.connect(person, None)
        await asyncio.gather(*tasks, return_exceptions=True)
    return done.pop().result()


async def _receive_moves(socket: WebSocket, live: LiveGame, person: Participant) -> int:
    """Pass on moves. An unwanted one, such as the second of a double click, is ignored; many in a row are an error."""
    ignored, heard_at = 0, time.monotonic()
    while ignored < _MAX_IGNORED_MESSAGES:
        message = MoveMessage.model_validate_json(await _read(socket, person))
        is_ping = message.ping is not None
        is_due = is_ping and time.monotonic() - heard_at > _MIN_PING_SECONDS
        heard_at = time.monotonic()
        if message.leave:
            live.leave(person)
        # An empty text is a free-form move, which a ping alone must not play.
        is_move = not is_ping or "move" in message.model_fields_set
        ignored = 0 if (is_move and live.move(person, message.step, message.move)) or is_due else ignored + 1
        if is_ping:
            live.confirm(person)
            person.send({"pong": message.ping})
    return BAD_MESSAGE


async def _send_all(socket: WebSocket, outbox: Outbox) -> int:
    with suppress(RuntimeError):
        while message := await outbox.get():
            await socket.send_text(json.dumps(message, separators=(",", ":")))
    return REPLACED


async def _read(socket: WebSocket, person: Participant | None = None) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text = message.get("text") or ""
    if len(text.encode()) > limits.MAX_MESSAGE_BYTES and not (person and person.writes_moves):
        raise _TooLongError
    return text
