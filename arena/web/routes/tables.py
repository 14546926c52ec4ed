"""The routes of people's games, which need no token."""

import asyncio
import json
from contextlib import suppress

from fastapi import APIRouter, Request, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from arena.web import limits
from arena.web.documents import Greeting, Guest, Invitation, Seated, Turn, Wish
from arena.web.league import TheLeague, address_of
from arena.web.play.seat import Outbox, Seat
from arena.web.play.table import Table
from arena.web.tokens import same

router = APIRouter(tags=["play"])
NO_SEAT, REPLACED, BAD_MESSAGE = 4404, 4409, 4400
"""The codes with which a socket is closed."""
_MAX_STRAYS = 20


@router.post("/tables")
async def open_table(league: TheLeague, request: Request, wish: Wish) -> Seated:
    """Take a seat at a new table or, against anyone, at one that waits. Then open its socket, `/tables/{id}`."""
    return league.lobby.open(wish, address_of(request))


@router.get("/tables/{id}")
async def invitation(league: TheLeague, id: str) -> Invitation:
    table = league.lobby.find(id)
    names = [seat.name for seat in table.seats]
    return Invitation(game=table.game.name, seats=table.size, names=names, status=table.status)


@router.post("/tables/{id}")
async def join_table(league: TheLeague, id: str, guest: Guest) -> Seated:
    """Take a free seat at a friend's table."""
    return league.lobby.join(id, guest.name)


@router.websocket("/tables/{id}")
async def sit(league: TheLeague, socket: WebSocket, id: str) -> None:
    """The ticket comes in a message, since a proxy would log it in an address."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            greeting = Greeting.model_validate_json(await asyncio.wait_for(_read(socket), limits.MESSAGE_TIME))
            table = league.lobby.tables.get(id)
            seats = [seat for seat in table.seats if same(greeting.ticket, seat.ticket)] if table else []
            code = await _attend(socket, table, seats[0]) if table and seats else NO_SEAT
        except (ValidationError, TimeoutError):
            code = BAD_MESSAGE
        # The other side may have closed it first.
        with suppress(RuntimeError):
            await socket.close(code)


async def _attend(socket: WebSocket, table: Table, seat: Seat) -> int:
    outbox = Outbox()
    table.connect(seat, outbox)
    tasks = [asyncio.create_task(_hear(socket, table, seat)), asyncio.create_task(_speak(socket, outbox))]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        if seat.outbox is outbox:
            table.connect(seat, None)
        await asyncio.gather(*tasks, return_exceptions=True)
    return done.pop().result()


async def _hear(socket: WebSocket, table: Table, seat: Seat) -> int:
    """A move that is not wanted is passed over, as the second of a double click should be. Many in a row are not."""
    strays = 0
    while strays < _MAX_STRAYS:
        turn = Turn.model_validate_json(await _read(socket))
        if turn.leave:
            table.leave(seat)
        strays = 0 if table.move(seat, turn.step, turn.move) else strays + 1
    return BAD_MESSAGE


async def _speak(socket: WebSocket, outbox: Outbox) -> int:
    with suppress(RuntimeError):
        while message := await outbox.get():
            await socket.send_text(json.dumps(message, separators=(",", ":")))
    return REPLACED


async def _read(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or ""
