"""Takes a submission from its first byte to its verdict, a few at a time."""

import asyncio
import logging
import socket
import tempfile
from collections import Counter, defaultdict
from collections.abc import AsyncIterable, Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TypeAlias, TypeVar, cast

from arena.entries.archives import ending_of
from arena.entries.languages import Languages
from arena.league import limits
from arena.league.bot_registry import BotRegistry, Caller
from arena.league.checks import BuildResult, check_upload, rebuild
from arena.league.child_process import ChildProcess
from arena.league.deadline import current_time
from arena.league.entrants import keep_failed_check
from arena.league.errors import Busy, Conflict, Disconnected, Refusal
from arena.league.rate_limiter import RateLimiter
from arena.league.receipt import Receipt
from arena.league.saved_uploads import SavedUploads, Upload
from arena.league.upload import check_contents, clean_file_name, fold_name
from arena.runners.job import RunContext
from arena.text import duration, quoted

T = TypeVar("T")
HangUp: TypeAlias = Callable[[], Awaitable[object]]
"""Waits until the sender has hung up. It is called once the upload has been read."""

log = logging.getLogger(__name__)


class SubmissionQueue:
    """With a roster or a deadline, an upload is saved when it arrives, and is checked even if its sender leaves."""

    def __init__(
        self, registry: BotRegistry, context: RunContext, spawner: socket.socket, languages: Languages
    ) -> None:
        self._languages = languages
        self._registry = registry
        self._context = context
        self._spawner = spawner
        self._by_address = RateLimiter(limits.MAX_SUBMISSIONS_PER_ADDRESS, "submissions from one address")
        self._by_name = RateLimiter(limits.MAX_SUBMISSIONS_PER_BOT, "submissions of one bot")
        self._queued: Counter[str] = Counter()
        self._building = asyncio.Semaphore(limits.MAX_RUNNING_BUILDS)
        self._saved = SavedUploads(registry.output)
        self._saving = asyncio.Lock()
        self._in_order: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._tasks: set[asyncio.Task[Receipt]] = set()
        self._on_entered: Callable[[], None] = lambda: None
        self.receipts: dict[str, Receipt] = {}
        """The last of each entrant's bot since the league started, for one who was not there to get it."""

    def start(self, on_entered: Callable[[], None]) -> None:
        """Check the uploads that the last run left. `on_entered` is called whenever a bot has entered."""
        self._on_entered = on_entered
        for upload in self._saved.waiting() if self._context.guards.complete else ():
            log.info("the upload of %s that arrived at %s is checked now", upload.name, upload.arrived)
            place = ExitStack()
            place.enter_context(self._in_queue(upload.name))
            self._begin(upload, place)

    def is_queued(self, name: str) -> bool:
        return fold_name(name) in self._queued

    async def submit(
        self, caller: Caller, name: str | None, filename: str, chunks: AsyncIterable[bytes], hang_up: HangUp
    ) -> Receipt:
        """Check an upload and, if it passes, enter it. It is not read until the token, name and limits allow it."""
        registry, access = self._registry, self._registry.access
        registry.require_entrant(caller)
        filename = clean_file_name(filename, self._languages)
        typed = filename.removesuffix(ending_of(filename)) if name is None else name
        name = registry.name_for(caller, typed)
        self._by_name.count(name)
        # A personal token has limits of its own, so that nobody can use up those of a class.
        is_personal = access.entrant(caller.token) is not None
        if not is_personal:
            self._by_address.count(caller.address)
        self._require_place(name, limits.MAX_QUEUED_VERSIONS if access.is_contest else 1, shared=not is_personal)
        with ExitStack() as place, self._scratch(filename) as path:
            place.enter_context(self._in_queue(name))
            with path.open("wb") as file:
                async for chunk in chunks:
                    file.write(chunk)
            arrived = current_time()
            async with self._saving:
                await access.refresh()
                upload, key = registry.receive(caller, typed, filename, arrived)
                if access.is_contest:
                    task = self._begin(await asyncio.to_thread(self._saved.save, upload, path), place.pop_all())
            if access.is_contest:
                receipt = await _while_connected(asyncio.shield(task), hang_up)
            else:
                receipt = await self._check_and_enter(upload, path, hang_up)
        return receipt.model_copy(update={"key": key}) if receipt.accepted and registry.has_key(upload) else receipt

    async def reinstate(self, name: str) -> None:
        """Build a withdrawn bot and put it back in the field."""
        if self._registry.is_withdrawn(name):
            self._require_place(name, 1, shared=True)
            with self._in_queue(name):
                verdict, snapshot, _ = await self._build(rebuild, name)
                if snapshot is None:
                    raise Conflict(verdict)
                await self._registry.set_bot(name, snapshot)

    def _require_place(self, name: str, max_versions: int, shared: bool) -> None:
        if self._queued[fold_name(name)] >= max_versions:
            raise Conflict(f"A bot named {quoted(name)} is being checked now. Wait for its verdict.")
        if shared and self._queued.total() >= (limit := limits.MAX_QUEUED_BUILDS):
            raise Busy(f"The queue is full: the limit is {limit} builds. Try again in a minute.", retry_seconds=60)

    @contextmanager
    def _in_queue(self, name: str) -> Iterator[None]:
        self._queued[fold_name(name)] += 1
        try:
            yield
        finally:
            self._queued -= Counter([fold_name(name)])

    @contextmanager
    def _scratch(self, filename: str) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(dir=self._context.root / "scratch") as folder:
            yield Path(folder, filename)

    def _begin(self, upload: Upload, place: ExitStack) -> asyncio.Task[Receipt]:
        """Begin the check of a saved upload. `place` is its place in the queue, which it gives up at the end."""

        def ended(task: asyncio.Task[Receipt]) -> None:
            self._tasks.remove(task)
            if not task.cancelled() and (error := task.exception()) and not isinstance(error, Refusal):
                log.error("the upload of %s could not be checked, and is kept for a restart: %s", upload.name, error)

        task = asyncio.create_task(self._check_saved(upload, place))
        self._tasks.add(task)
        task.add_done_callback(ended)
        return task

    async def _check_saved(self, upload: Upload, place: ExitStack) -> Receipt:
        with place:
            async with self._in_order[fold_name(upload.name)]:
                self.receipts.pop(upload.name, None)
                try:
                    with self._scratch(upload.filename) as path:
                        await asyncio.to_thread(self._saved.copy, upload, path)
                        receipt = await self._check_and_enter(upload, path, asyncio.Event().wait)
                except Refusal as refusal:
                    await self._finish(upload, Receipt(bot=upload.name, accepted=False, verdict=str(refusal)))
                    raise
                await self._finish(upload, receipt)
                return receipt

    async def _finish(self, upload: Upload, receipt: Receipt) -> None:
        if not receipt.accepted:
            log.info("the upload of %s that arrived at %s did not pass", upload.name, upload.arrived)
        if entrant := self._registry.access.named(upload.name):
            self.receipts[upload.name] = receipt
            verdict = None if receipt.accepted else receipt.verdict
            await asyncio.to_thread(keep_failed_check, self._registry.output, entrant.key, verdict)
        await asyncio.to_thread(self._saved.remove, upload, receipt.accepted)

    async def _check_and_enter(self, upload: Upload, path: Path, hang_up: HangUp) -> Receipt:
        """A sender who hangs up would never get the key, so `hang_up` ends the check and frees the name."""
        await asyncio.to_thread(check_contents, path, self._languages)
        verdict, snapshot, packed = await _while_connected(self._build(check_upload, upload.name, path), hang_up)
        if snapshot is None:
            return Receipt(bot=upload.name, accepted=False, verdict=verdict)
        replaced = self._registry.is_submitted(upload.name)
        await self._registry.enter(upload, path.read_bytes(), packed, snapshot)
        self._on_entered()
        return Receipt(
            bot=upload.name, accepted=True, verdict=verdict, version=snapshot.version[:12], replaced=replaced
        )

    async def _build(self, work: Callable[..., BuildResult], name: str, *arguments: object) -> BuildResult:
        async with self._building:
            with ChildProcess(self._spawner, work, self._context, name, *arguments) as child:
                try:
                    return cast(BuildResult, await asyncio.wait_for(child.receive(), limits.CHECK_TIMEOUT))
                except TimeoutError:
                    limit = duration(limits.CHECK_TIMEOUT)
                    return BuildResult(f"FAILED: {name} did not get through its build and its first games in {limit}.")


async def _while_connected(work: Awaitable[T], hang_up: HangUp) -> T:
    """The result of `work`, which is cancelled if the sender hangs up first."""
    working, hung_up = asyncio.ensure_future(work), asyncio.ensure_future(hang_up())
    try:
        done, _ = await asyncio.wait([working, hung_up], return_when=asyncio.FIRST_COMPLETED)
    finally:
        working.cancel()
        hung_up.cancel()
    if hung_up in done:
        raise Disconnected
    return working.result()
