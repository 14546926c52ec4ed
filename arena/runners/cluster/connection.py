"""Dask's client, on a thread of its own, so that no state of the network keeps the coordinator from a Ctrl-C."""

import asyncio
import logging
import pickle
import threading
import warnings
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, NoReturn, TypeAlias
from uuid import uuid4

import dask
from dask.utils import parse_timedelta
from distributed import Client, Security
from distributed.comm.core import CommClosedError

from arena.errors import ArenaError, MachineError, SettingError
from arena.runners.cluster.address import SchedulerAddress
from arena.runners.cluster.messages import TOPIC
from arena.runners.cluster.tasks import serve
from arena.runners.release import RELEASE
from arena.text import duration, shorten

_CENSUS_EVERY = 0.5
_PARTING_SECONDS = 0.2
_TLS_SETTINGS = "Dask's distributed.comm.tls settings (ca-file, client.cert and client.key)"

Call: TypeAlias = Future[None]
"""Cancel it to take the task back, or to let go of a result that is held."""
Answered: TypeAlias = Callable[[str | None, Any], None]
"""Takes a worker's address and its answer, or None and the exception with which Dask failed the task."""

log = logging.getLogger(__name__)


class Listed(NamedTuple):
    """A worker as the scheduler knows it."""

    name: str
    threads: int


class _Sealed(NamedTuple):
    """Unpickling it makes the call. A scheduler then handles only bytes, and needs no Arena."""

    call: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return serve, (RELEASE, self.call)


class _ToOurLog(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        log.info("Dask: %s", shorten(record.getMessage(), 2000))


class Connection:
    """Its callbacks run in `listen`, on the caller's thread. `census` hears of the workers whenever they change."""

    def __init__(
        self,
        address: SchedulerAddress,
        run: str,
        census: Callable[[Mapping[str, Listed]], None],
        ahead: Callable[..., None],
    ) -> None:
        self._address = address
        self._run = run
        self._census = census
        self._ahead = ahead
        self._security = _security(address)
        self._inbox: SimpleQueue[Callable[[], None]] = SimpleQueue()
        _quieten_dask()
        self._loop = asyncio.new_event_loop()
        self._life = self._loop.create_task(self._live())
        self._thread = threading.Thread(target=self._drive, name="arena-cluster", daemon=True)
        self._thread.start()

    def call(
        self,
        workers: Collection[str],
        answered: Answered,
        function: Callable[..., object],
        *arguments: object,
        hold: bool = False,
    ) -> Call:
        """Have Dask run a function of `tasks` on any one of `workers`. With `hold`, the task stays until cancelled."""
        sealed = pickle.dumps(_Sealed(pickle.dumps((function, arguments))))
        key = f"arena_{function.__name__}-{uuid4().hex}"
        return asyncio.run_coroutine_threadsafe(self._call(key, sealed, list(workers), answered, hold), self._loop)

    def listen(self, timeout: float) -> None:
        """Act on all that has come, waiting for the first of it. Raise MachineError if the scheduler is gone."""
        with suppress(Empty):
            self._inbox.get(timeout=timeout)()
            for _ in range(self._inbox.qsize()):
                self._inbox.get()()

    def close(self) -> None:
        """Once the client is gone, Dask drops its tasks and the workers close their stations."""
        self._loop.call_soon_threadsafe(self._life.cancel)
        self._thread.join(2 * _PARTING_SECONDS)

    def _drive(self) -> None:
        with suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._life)
        for task in (left := asyncio.all_tasks(self._loop)):
            task.cancel()
        if left:
            self._loop.run_until_complete(asyncio.wait(left, timeout=_PARTING_SECONDS))
        self._loop.close()

    async def _live(self) -> None:
        try:
            await self._connect()
            await self._watch()
        except ArenaError as error:
            self._inbox.put(partial(_raise, error))
            await asyncio.Event().wait()
        finally:
            with suppress(Exception):
                await asyncio.wait_for(self._client.close(), _PARTING_SECONDS)

    async def _connect(self) -> None:
        # Dask's own 30 s would be a long wait for a mistyped port, but what the user has set stands.
        setting = dask.config.get("distributed.comm.timeouts.connect", "10s", config=dask.config.collect())
        try:
            seconds = parse_timedelta(setting)
            self._client: Any = Client(
                str(self._address), asynchronous=True, set_as_default=False, security=self._security, timeout=seconds
            )
            # Dask would wait for ever on something that accepts a connection and says nothing.
            await asyncio.wait_for(self._client, seconds + 1)
        except Exception as error:
            hint = f"check {_TLS_SETTINGS}" if self._address.scheme == "tls" else "that its address is not tls://"
            raise MachineError(
                f"cannot reach a Dask scheduler at {self._address} ({_cause(error)}). Check that `dask scheduler` "
                f"runs there, and {hint}. Then run the same command again."
            ) from None
        self._stream = self._client.scheduler_comm
        self._client.subscribe_topic(TOPIC, self._hear)

    def _connected(self) -> bool:
        """The client would connect again by itself, but to a scheduler that has forgotten our tasks."""
        return self._client.scheduler_comm is self._stream and not self._stream.comm.closed()

    async def _watch(self) -> NoReturn:
        census = asyncio.create_task(self._take_census())
        while self._connected() and not census.done():
            await asyncio.sleep(_CENSUS_EVERY / 2)
        silent = census.done() and isinstance(census.exception(), TimeoutError)
        census.cancel()
        how = f": no answer for {duration(patience())}" if silent else ""
        raise MachineError(
            f"lost the Dask scheduler at {self._address}{how}. The stored games are safe. To continue, run the same "
            "command again once it is back, or without --cluster."
        )

    async def _take_census(self) -> NoReturn:
        known = None
        while True:
            # One of the pooled connections may break alone. It is the client's stream that tells of a lost scheduler.
            with suppress(CommClosedError):
                if (await asyncio.wait_for(self._client.nthreads(), patience())).keys() != known:
                    workers = (await asyncio.wait_for(self._client.scheduler.identity(), patience()))["workers"]
                    listed = {place: Listed(str(about["name"]), about["nthreads"]) for place, about in workers.items()}
                    self._inbox.put(partial(self._census, listed))
                    known = listed.keys()
            await asyncio.sleep(_CENSUS_EVERY)

    async def _call(self, key: str, sealed: bytes, workers: list[str], answered: Answered, hold: bool) -> None:
        task = None
        try:
            task = self._client.submit(pickle.loads, sealed, key=key, workers=workers, pure=False, fifo_timeout=0)
            del sealed
            self._inbox.put(partial(answered, *pickle.loads(await task)))
            if hold:
                await asyncio.Event().wait()
        except Exception as error:
            # If it is the scheduler that is going, no worker should be named for it.
            await asyncio.sleep(_CENSUS_EVERY / 2)
            if self._connected():
                self._inbox.put(partial(answered, None, error))
        finally:
            if task is not None:
                task.release()

    def _hear(self, event: tuple[float, tuple[str, bytes]]) -> None:
        _, (run, message) = event
        if run == self._run:
            self._inbox.put(partial(self._ahead, *pickle.loads(message)))


def patience() -> float:
    """The seconds of silence after which a scheduler is lost, as Dask's own connections would be."""
    return float(parse_timedelta(dask.config.get("distributed.comm.timeouts.tcp")))


def _security(address: SchedulerAddress) -> Any:
    """Dask's own settings, checked here so that a mistake in them is not taken for a missing scheduler."""
    try:
        security: Any = Security()
        context = security.get_connection_args("client")["ssl_context"]
    except (OSError, ValueError) as error:
        raise SettingError(f"{_TLS_SETTINGS} cannot be used: {error}") from None
    if address.scheme == "tls" and context is None:
        raise SettingError(f"{address} needs a certificate. Name its files in {_TLS_SETTINGS}.")
    if address.scheme != "tls" and security.require_encryption:
        raise SettingError(f"Dask's settings require encryption, which {address} lacks. Give a tls:// address.")
    return security


def _quieten_dask() -> None:
    """Dask prints tracebacks for what Arena says in a line, and advice for other kinds of work."""
    for name in list(logging.root.manager.loggerDict):
        if name.partition(".")[0] in ("distributed", "tornado", "asyncio"):
            logger = logging.getLogger(name)
            logger.handlers, logger.propagate = [_ToOurLog(logging.WARNING)], False
    warnings.filterwarnings("ignore", module="distributed")


def _cause(error: BaseException) -> str:
    while error.__cause__ and str(error.__cause__):
        error = error.__cause__
    return shorten(getattr(error, "strerror", None) or str(error), 200) or "no answer"


def _raise(error: ArenaError) -> NoReturn:
    raise error
