"""Runs each check and each live game in a process of its own.

So no bot's clock depends on the server's threads, and no failure of one takes the server along. A process with
threads must not fork, so these come from the *spawner*, which was itself forked before any thread began.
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


class Pipe(NamedTuple):
    """A child process's end of its connection to the server."""

    send: Callable[[object], None]
    receive: Callable[[], Any]


class ChildProcess:
    """The server's end of a new process that calls `work(config, pipe, *arguments)`. Closing it ends the process."""

    def __init__(self, spawner: socket.socket, work: Callable[..., object], *arguments: object) -> None:
        ours, theirs = socket.socketpair()
        with ours, theirs:
            socket.send_fds(spawner, [b"\0"], [theirs.fileno()])
            self._channel = Channel(ours.detach())
        self._inbox: asyncio.Queue[Any] = asyncio.Queue()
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
        message = await self._inbox.get()
        if isinstance(message, ArenaError):
            raise message
        return message

    def _read(self) -> None:
        for message in self._channel.receive():
            self._inbox.put_nowait(message)
        if self._channel.ended:
            self._loop.remove_reader(self._channel.fd)
            self._inbox.put_nowait(MachineError("the process of a check or a live game died"))


def run_spawner(config: Config, requests: socket.socket) -> None:
    """Fork a child for each request. Once the server has gone, they get STOP_SECONDS to end their bots and clean up."""
    os.setpgid(0, 0)
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while fds := socket.recv_fds(requests, 1, 1)[1]:
        with suppress(BlockingIOError, MemoryError):
            if not os.fork():
                requests.close()
                _run_child(config, Channel(fds[0]))
        os.close(fds[0])
    signal.signal(signal.SIGALRM, lambda *_: os.killpg(0, signal.SIGKILL))
    signal.alarm(STOP_SECONDS)
    with suppress(ChildProcessError):
        os.wait()


def _run_child(config: Config, channel: Channel) -> NoReturn:
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        reader = _MessageReader(channel)
        reader.start()
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
        work, arguments = reader.receive()
        channel.send(work(config, Pipe(channel.send, reader.receive), *arguments))
    except Exception as error:
        with suppress(OSError):
            channel.send(error if isinstance(error, ArenaError) else MachineError(traceback.format_exc()))
    finally:
        os._exit(0)


class _MessageReader(threading.Thread):
    """Reads what the server sends to a child, and makes the child exit once the server closes its end."""

    def __init__(self, channel: Channel) -> None:
        super().__init__(daemon=True)
        self._channel = channel
        self._inbox: SimpleQueue[Any] = SimpleQueue()
        self._closed = False

    def run(self) -> None:
        while not self._channel.ended:
            for message in self._channel.receive():
                self._inbox.put(message)
        os.kill(os.getpid(), signal.SIGTERM)
        # A signal that comes just before a wait does not end that wait.
        self._closed = True
        self._inbox.put(None)

    def receive(self) -> Any:
        message = None if self._closed else self._inbox.get()
        if self._closed:
            sys.exit()
        return message
