"""Runs each check and each live game in a process of its own.

So no bot's clock depends on the server's threads, and no failure of one takes the server along. A process with
threads must not fork, so these come from a *forker*, which was itself forked before any thread began.
"""

import asyncio
import gc
import os
import signal
import socket
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, NamedTuple, NoReturn, Self

from arena.config.model import Config
from arena.errors import ArenaError, MachineError
from arena.runners.channel import Channel

STOP_SECONDS = 1


class Line(NamedTuple):
    """An errand's end of its connection to the server."""

    send: Callable[[object], None]
    receive: Callable[[], Any]


class Errand:
    """The server's end. The new process calls `work(config, line, *arguments)`, and ends when this is closed."""

    def __init__(self, forker: socket.socket, work: Callable[..., object], *arguments: object) -> None:
        ours, theirs = socket.socketpair()
        with ours, theirs:
            socket.send_fds(forker, [b"\0"], [theirs.fileno()])
            self._channel = Channel(ours.detach())
        self._heard: asyncio.Queue[Any] = asyncio.Queue()
        self._loop = asyncio.get_running_loop()
        self._loop.add_reader(self._channel.fd, self._read)
        self.send((work, arguments))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._loop.remove_reader(self._channel.fd)
        self._channel.close()

    def send(self, message: object) -> None:
        # If the process is dead, `receive` says so next.
        with suppress(ConnectionError):
            self._channel.send(message)

    async def receive(self) -> Any:
        """What the work sent next, or at last what it returned. Its failure is raised, as an ArenaError."""
        message = await self._heard.get()
        if isinstance(message, ArenaError):
            raise message
        return message

    def _read(self) -> None:
        for message in self._channel.receive():
            self._heard.put_nowait(message)
        if self._channel.ended:
            self._loop.remove_reader(self._channel.fd)
            self._heard.put_nowait(MachineError("the process of a check or a live game died"))


def fork_errands(config: Config, requests: socket.socket) -> None:
    """The forker's life. When the server has gone, the errands get a moment to end their bots and tidy up."""
    os.setpgid(0, 0)
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while files := socket.recv_fds(requests, 1, 1)[1]:
        with suppress(BlockingIOError, MemoryError):
            if not os.fork():
                requests.close()
                _run(config, Channel(files[0]))
        os.close(files[0])
    signal.signal(signal.SIGALRM, lambda *_: os.killpg(0, signal.SIGKILL))
    signal.alarm(STOP_SECONDS)
    with suppress(ChildProcessError):
        os.wait()


def _run(config: Config, channel: Channel) -> NoReturn:
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        heard: SimpleQueue[Any] = SimpleQueue()
        threading.Thread(target=_listen, args=(channel, heard), daemon=True).start()
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
        work, arguments = heard.get()
        channel.send(work(config, Line(channel.send, heard.get), *arguments))
    except Exception as error:
        with suppress(OSError):
            channel.send(error if isinstance(error, ArenaError) else MachineError(traceback.format_exc()))
    finally:
        os._exit(0)


def _listen(channel: Channel, heard: SimpleQueue[Any]) -> None:
    while not channel.ended:
        for message in channel.receive():
            heard.put(message)
    os.kill(os.getpid(), signal.SIGTERM)
