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
from arena.games.embedding import is_embedded
from arena.runners.cluster.address import SchedulerAddress
from arena.runners.cluster.messages import TOPIC
from arena.runners.cluster.tasks import serve
from arena.runners.cluster.tls import isolate_connections
from arena.runners.release import RELEASE
from arena.text import duration, shorten

_WORKER_POLL_SECONDS = 0.5
_CLOSE_SECONDS = 0.2
_TLS_SETTINGS = "Dask's distributed.comm.tls settings (ca-file, client.cert and client.key)"

Call: TypeAlias = Future[None]
"""A submitted task. Cancelling it takes the task back, or releases a result that is held."""
OnAnswer: TypeAlias = Callable[[str | None, Any], None]
"""Takes a worker's address and its answer, or None and the exception with which Dask failed the task."""

log = logging.getLogger(__name__)


class WorkerInfo(NamedTuple):
    """A worker as the scheduler knows it."""

    name: str
    threads: int


class _PickledCall(NamedTuple):
    """A call that is made by unpickling it. A scheduler then handles only bytes, and needs no Arena."""

    call: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return serve, (RELEASE, self.call)


class _DaskLogHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        log.info("Dask: %s", shorten(record.getMessage(), 2000))


class Connection:
    """The connection to a Dask scheduler. Its callbacks run in `listen`, on the caller's thread.

    `on_workers` is given all the workers, by address, whenever they change.
    """

    def __init__(
        self,
        address: SchedulerAddress,
        run: str,
        on_workers: Callable[[Mapping[str, WorkerInfo]], None],
        on_partial_result: Callable[..., None],
    ) -> None:
        self._address = address
        self._run = run
        self._on_workers = on_workers
        self._on_partial_result = on_partial_result
        self._security = _security(address)
        self._inbox: SimpleQueue[Callable[[], None]] = SimpleQueue()
        if not is_embedded():
            _silence_dask()
        if address.scheme == "tls":
            isolate_connections()
        self._loop = asyncio.new_event_loop()
        self._main_task = self._loop.create_task(self._main())
        self._thread = threading.Thread(target=self._run_loop, name="arena-cluster", daemon=True)
        self._thread.start()

    def call(
        self,
        workers: Collection[str],
        on_answer: OnAnswer,
        function: Callable[..., object],
        *arguments: object,
        hold: bool = False,
    ) -> Call:
        """Have Dask run a function of `tasks` on any one of `workers`. With `hold`, the task stays until cancelled."""
        pickled = pickle.dumps(_PickledCall(pickle.dumps((function, arguments))))
        key = f"arena_{function.__name__}-{uuid4().hex}"
        return asyncio.run_coroutine_threadsafe(self._call(key, pickled, list(workers), on_answer, hold), self._loop)

    def listen(self, timeout: float) -> None:
        """Act on all that has come, waiting for the first of it. Raise MachineError if the scheduler is gone."""
        with suppress(Empty):
            self._inbox.get(timeout=timeout)()
            for _ in range(self._inbox.qsize()):
                self._inbox.get()()

    def close(self) -> None:
        """Close the client. Dask then drops its tasks, and the workers close their sessions."""
        self._loop.call_soon_threadsafe(self._main_task.cancel)
        self._thread.join(2 * _CLOSE_SECONDS)

    def _run_loop(self) -> None:
        with suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._main_task)
        for task in (left := asyncio.all_tasks(self._loop)):
            task.cancel()
        if left:
            self._loop.run_until_complete(asyncio.wait(left, timeout=_CLOSE_SECONDS))
        self._loop.close()

    async def _main(self) -> None:
        try:
            await self._connect()
            await self._watch()
        except ArenaError as error:
            self._inbox.put(partial(_raise, error))
            await asyncio.Event().wait()
        finally:
            with suppress(Exception):
                await asyncio.wait_for(self._client.close(), _CLOSE_SECONDS)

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
        self._client.subscribe_topic(TOPIC, self._on_event)

    def _connected(self) -> bool:
        """Whether the first connection is still open. After a new one, the scheduler has forgotten our tasks."""
        return self._client.scheduler_comm is self._stream and not self._stream.comm.closed()

    async def _watch(self) -> NoReturn:
        polling = asyncio.create_task(self._poll_workers())
        while self._connected() and not polling.done():
            await asyncio.sleep(_WORKER_POLL_SECONDS / 2)
        silent = polling.done() and isinstance(polling.exception(), TimeoutError)
        polling.cancel()
        how = f": no answer for {duration(scheduler_timeout())}" if silent else ""
        raise MachineError(
            f"lost the Dask scheduler at {self._address}{how}. The stored games are safe. To continue, run the same "
            "command again once it is back, or without --cluster."
        )

    async def _poll_workers(self) -> NoReturn:
        known = None
        while True:
            timeout = scheduler_timeout()
            # One of the pooled connections may break alone. It is the client's stream that tells of a lost scheduler.
            with suppress(CommClosedError):
                if (await asyncio.wait_for(self._client.nthreads(), timeout)).keys() != known:
                    workers = (await asyncio.wait_for(self._client.scheduler.identity(), timeout))["workers"]
                    infos = {key: WorkerInfo(str(info["name"]), info["nthreads"]) for key, info in workers.items()}
                    self._inbox.put(partial(self._on_workers, infos))
                    known = infos.keys()
            await asyncio.sleep(_WORKER_POLL_SECONDS)

    async def _call(self, key: str, pickled: bytes, workers: list[str], on_answer: OnAnswer, hold: bool) -> None:
        task = None
        try:
            task = self._client.submit(pickle.loads, pickled, key=key, workers=workers, pure=False, fifo_timeout=0)
            del pickled
            self._inbox.put(partial(on_answer, *pickle.loads(await task)))
            if hold:
                await asyncio.Event().wait()
        except Exception as error:
            # If it is the scheduler that is going, no worker should be named for it.
            await asyncio.sleep(_WORKER_POLL_SECONDS / 2)
            if self._connected():
                self._inbox.put(partial(on_answer, None, error))
        finally:
            if task is not None:
                task.release()

    def _on_event(self, event: tuple[float, tuple[str, bytes]]) -> None:
        _, (run, message) = event
        if run == self._run:
            self._inbox.put(partial(self._on_partial_result, *pickle.loads(message)))


def scheduler_timeout() -> float:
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


def _silence_dask() -> None:
    """Keep Dask off the terminal: it prints tracebacks for what Arena says in a line, and advice for other work."""
    for name in list(logging.root.manager.loggerDict):
        if name.partition(".")[0] in ("distributed", "tornado", "asyncio"):
            logger = logging.getLogger(name)
            logger.handlers, logger.propagate = [_DaskLogHandler(logging.WARNING)], False
    warnings.filterwarnings("ignore", module="distributed")


def _cause(error: BaseException) -> str:
    while error.__cause__ and str(error.__cause__):
        error = error.__cause__
    return shorten(getattr(error, "strerror", None) or str(error), 200) or "no answer"


def _raise(error: ArenaError) -> NoReturn:
    raise error
