"""Takes a submission from its first byte to its verdict, a few at a time."""

import asyncio
import socket
import tempfile
from collections.abc import AsyncIterable, Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias, cast

from arena.entries.archives import ending_of
from arena.entries.languages import Languages
from arena.league import limits
from arena.league.bot_registry import BotRegistry, Caller
from arena.league.checks import BuildResult, check_upload, rebuild
from arena.league.child_process import ChildProcess
from arena.league.errors import Busy, Conflict, Disconnected
from arena.league.rate_limiter import RateLimiter
from arena.league.receipt import Receipt
from arena.league.upload import check_contents, clean_file_name, clean_name, fold_name
from arena.runners.job import RunContext
from arena.store.submissions import Submission
from arena.text import duration, quoted

HangUp: TypeAlias = Callable[[], Awaitable[object]]
"""Waits until the sender has hung up. It is called once the upload has been read."""


class SubmissionQueue:
    def __init__(
        self, registry: BotRegistry, context: RunContext, spawner: socket.socket, languages: Languages
    ) -> None:
        self._languages = languages
        self._registry = registry
        self._context = context
        self._spawner = spawner
        self._by_address = RateLimiter(limits.MAX_SUBMISSIONS_PER_ADDRESS, "submissions from one address")
        self._by_name = RateLimiter(limits.MAX_SUBMISSIONS_PER_BOT, "submissions of one bot")
        self._queued: set[str] = set()
        self._building = asyncio.Semaphore(limits.MAX_RUNNING_BUILDS)

    async def submit(
        self, caller: Caller, name: str | None, filename: str, chunks: AsyncIterable[bytes], hang_up: HangUp
    ) -> Receipt:
        """Check an upload and, if it passes, enter it. It is not read until the token, name and limits allow it."""
        self._registry.require_entrant(caller)
        filename = clean_file_name(filename, self._languages)
        name = clean_name(filename.removesuffix(ending_of(filename)) if name is None else name)
        self._registry.require_name(caller, name)
        self._by_name.count(name)
        self._by_address.count(caller.address)
        with self._in_queue(name), tempfile.TemporaryDirectory(dir=self._context.root / "scratch") as folder:
            upload = Path(folder, filename)
            with upload.open("wb") as file:
                async for chunk in chunks:
                    file.write(chunk)
            await asyncio.to_thread(check_contents, upload, self._languages)
            verdict, snapshot, packed = await self._check_while_connected(name, upload, hang_up)
            if snapshot is None:
                return Receipt(bot=name, accepted=False, verdict=verdict)
            submission = Submission(name, "", "", False, filename, upload.read_bytes(), packed)
            key = await self._registry.enter(caller, submission, snapshot)
        return Receipt(bot=name, accepted=True, verdict=verdict, version=snapshot.version[:12], key=key)

    async def reinstate(self, name: str) -> None:
        """Build a withdrawn bot and put it back in the field."""
        if self._registry.is_withdrawn(name):
            with self._in_queue(name):
                verdict, snapshot, _ = await self._build(rebuild, name)
                if snapshot is None:
                    raise Conflict(verdict)
                await self._registry.set_bot(name, snapshot)

    @contextmanager
    def _in_queue(self, name: str) -> Iterator[None]:
        if fold_name(name) in self._queued:
            raise Conflict(f"A bot named {quoted(name)} is being checked now. Wait for its verdict.")
        if len(self._queued) >= (limit := limits.MAX_QUEUED_BUILDS):
            raise Busy(f"The queue is full: the limit is {limit} builds. Try again in a minute.", retry_seconds=60)
        self._queued.add(fold_name(name))
        try:
            yield
        finally:
            self._queued.remove(fold_name(name))

    async def _check_while_connected(self, name: str, upload: Path, hang_up: HangUp) -> BuildResult:
        """Check an upload. A sender who hangs up would never get the key, so that ends it and frees the name."""
        check = asyncio.ensure_future(self._build(check_upload, name, upload))
        hung_up = asyncio.ensure_future(hang_up())
        try:
            done, _ = await asyncio.wait([check, hung_up], return_when=asyncio.FIRST_COMPLETED)
        finally:
            check.cancel()
            hung_up.cancel()
        if hung_up in done:
            raise Disconnected
        return check.result()

    async def _build(self, work: Callable[..., BuildResult], name: str, *arguments: object) -> BuildResult:
        async with self._building:
            with ChildProcess(self._spawner, work, self._context, name, *arguments) as child:
                try:
                    return cast(BuildResult, await asyncio.wait_for(child.receive(), limits.CHECK_TIMEOUT))
                except TimeoutError:
                    limit = duration(limits.CHECK_TIMEOUT)
                    return BuildResult(f"FAILED: {name} did not get through its build and its first games in {limit}.")
