"""Takes a submission from its first byte to its verdict, a few at a time."""

import asyncio
import socket
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import cast

from fastapi import HTTPException, Request
from starlette.requests import ClientDisconnect

from arena.runners.job import RunContext
from arena.store.submissions import Submission
from arena.text import duration, quoted
from arena.web import limits
from arena.web.admission import Checked, bring_back, check_upload
from arena.web.documents import Receipt
from arena.web.errands import Errand
from arena.web.register import Caller, Register
from arena.web.throttle import Throttle
from arena.web.upload import check_contents, clean_file_name, clean_name, looks


class Intake:
    def __init__(self, register: Register, context: RunContext, forker: socket.socket) -> None:
        self._register = register
        self._context = context
        self._forker = forker
        self._by_address = Throttle(limits.SUBMISSIONS_A_MINUTE, "submissions from one address")
        self._by_name = Throttle(limits.SUBMISSIONS_A_MINUTE_OF_A_NAME, "submissions of one bot")
        self._queued: set[str] = set()
        self._building = asyncio.Semaphore(limits.BUILDS_AT_ONCE)

    async def submit(self, caller: Caller, name: str | None, filename: str, request: Request) -> Receipt:
        """Nothing of the upload is kept until the token, the name and the limits allow it."""
        register = self._register
        register.need_entrant(caller)
        filename = clean_file_name(filename)
        name = clean_name(PurePath(filename).stem if name is None else name)
        register.need_name(caller, name)
        self._by_name.count(name)
        self._by_address.count(caller.address)
        with self._in_queue(name), tempfile.TemporaryDirectory(dir=self._context.root / "scratch") as folder:
            upload = Path(folder, filename)
            with upload.open("wb") as file:
                async for chunk in request.stream():
                    file.write(chunk)
            await asyncio.to_thread(check_contents, upload)
            verdict, snapshot, packed = await self._while_awaited(request, name, upload)
            if snapshot is None:
                return Receipt(bot=name, accepted=False, verdict=verdict)
            draft = Submission(name, "", "", False, filename, upload.read_bytes(), packed)
            key = await register.enter(caller, draft, snapshot)
        return Receipt(bot=name, accepted=True, verdict=verdict, version=snapshot.version[:12], key=key)

    async def bring_back(self, name: str) -> None:
        holding = self._register.summaries.get(name)
        if holding and holding.withdrawn:
            with self._in_queue(name):
                checked = await self._build(bring_back, name)
                if checked.snapshot is None:
                    raise HTTPException(409, checked.verdict)
                await self._register.place(name, checked.snapshot)

    @contextmanager
    def _in_queue(self, name: str) -> Iterator[None]:
        if looks(name) in self._queued:
            raise HTTPException(409, f"A bot named {quoted(name)} is being checked now. Wait for its verdict.")
        if len(self._queued) >= limits.QUEUED_BUILDS:
            message = f"The queue is full: the limit is {limits.QUEUED_BUILDS} builds. Try again in a minute."
            raise HTTPException(503, message, {"Retry-After": "60"})
        self._queued.add(looks(name))
        try:
            yield
        finally:
            self._queued.remove(looks(name))

    async def _while_awaited(self, request: Request, name: str, upload: Path) -> Checked:
        """A sender who hangs up would never get the key, so the check is dropped and the name stays free."""
        check = asyncio.ensure_future(self._build(check_upload, name, upload))
        hung_up = asyncio.ensure_future(request.receive())
        try:
            done, _ = await asyncio.wait([check, hung_up], return_when=asyncio.FIRST_COMPLETED)
        finally:
            check.cancel()
            hung_up.cancel()
        if hung_up in done:
            raise ClientDisconnect
        return check.result()

    async def _build(self, work: Callable[..., Checked], name: str, *arguments: object) -> Checked:
        async with self._building:
            with Errand(self._forker, work, self._context, name, *arguments) as errand:
                try:
                    return cast(Checked, await asyncio.wait_for(errand.receive(), limits.CHECK_TIME))
                except TimeoutError:
                    most = duration(limits.CHECK_TIME)
                    return Checked(f"FAILED: {name} did not get through its build and its first games in {most}.")
