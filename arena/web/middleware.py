"""Checks each request before a route sees it: its host, its origin, and the size of its body."""

import asyncio
from contextlib import suppress

from fastapi import HTTPException
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena.league import limits
from arena.league.address import ListenAddress
from arena.text import quoted, size

SECURITY_HEADERS = [
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
    ("Referrer-Policy", "same-origin"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
]


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, address: ListenAddress) -> None:
        self._app = app
        self._address = address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        read_only = scope.get("method") in ("GET", "HEAD")
        refusal = self._refusal(headers, read_only)
        if scope["type"] == "websocket":
            await (send({"type": "websocket.close"}) if refusal else self._app(scope, receive, send))
        elif refusal:
            await JSONResponse({"detail": refusal}, 403, {"Connection": "close"})(scope, receive, send)
        elif read_only:
            await self._app(scope, receive, send)
        else:
            body = _LimitedBody(scope, headers, receive, send)
            await self._app(scope, body.receive, body.send)

    def _refusal(self, headers: Headers, read_only: bool) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._address.allows_host(host):
            return f"This league does not answer to the name {quoted(host)}. Its organiser can allow that with --url."
        # A browser says where a request comes from. Other programs have no visitor to take advantage of.
        if not read_only and origin is not None and not self._address.is_own_origin(origin, host):
            return "Only the league's own pages may send it anything."
        return None


class _LimitedBody:
    """Holds one request's body to its limits, as it streams. FastAPI would hide any error but HTTPException."""

    def __init__(self, scope: Scope, headers: Headers, receive: Receive, send: Send) -> None:
        is_upload = (scope["method"], scope["path"]) == ("POST", "/bots")
        self._what = "An upload" if is_upload else "This request"
        self._max_bytes = limits.MAX_UPLOAD_BYTES if is_upload else limits.MAX_MESSAGE_BYTES
        self._seconds = limits.UPLOAD_TIMEOUT if is_upload else limits.MESSAGE_TIMEOUT
        self._deadline = asyncio.get_running_loop().time() + self._seconds
        self._declared = int(headers.get("content-length", 0))
        self._received = 0
        self._ended = False
        self._receive, self._send = receive, send

    async def receive(self) -> Message:
        if self._ended:
            return await self._receive()
        self._check_size(self._declared)
        try:
            async with asyncio.timeout_at(self._deadline):
                message = await self._receive()
        except TimeoutError:
            raise HTTPException(408, f"{self._what} must arrive within {self._seconds} s.") from None
        self._received += len(message.get("body", b""))
        self._check_size(self._received)
        self._ended = not message.get("more_body")
        return message

    async def send(self, message: Message) -> None:
        """Send a response. After an early refusal, read and drop the rest of the body for a while.

        Most senders read nothing until they have finished, and would otherwise see only a broken connection.
        """
        if self._ended:
            return await self._send(message)
        if message["type"] == "http.response.start":
            return await self._send({**message, "headers": [*message["headers"], (b"connection", b"close")]})
        await self._send({**message, "more_body": True})
        if not message.get("more_body"):
            with suppress(TimeoutError):
                async with asyncio.timeout(limits.MESSAGE_TIMEOUT):
                    while (await self._receive()).get("more_body"):
                        pass
            await self._send({"type": "http.response.body"})
        return None

    def _check_size(self, count: int) -> None:
        if count > self._max_bytes:
            raise HTTPException(413, f"{self._what} may have at most {size(self._max_bytes)}.")
