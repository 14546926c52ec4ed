"""A relay on loopback between a browser and a test's league, which can break the WebSockets that pass through it."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, port):
        self._port, self._fault = port, None
        self._sockets, self._websockets, self._hung = [], [], set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}/"
        _in_thread(self._accept)

    def cut(self):
        """Close every WebSocket, and each new one until `mend`."""
        self._fault = "cut"
        _close(*self._websockets)

    def hang(self):
        """Leave every WebSocket open, and pass nothing on it ever again. So too with new ones until `mend`."""
        self._fault = "hang"
        self._hung.update(self._websockets)

    def mend(self):
        self._fault = None

    def close(self):
        _close(self._listener, *self._sockets)
        for each in (self._listener, *self._sockets):
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                league = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += browser, league
                _in_thread(self._pass_on, browser, league)
                _in_thread(self._pass_on, league, browser)

    def _pass_on(self, source, target):
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                if data.startswith(b"GET") and b"Upgrade: websocket" in data:
                    self._websockets += source, target
                    if self._fault == "cut":
                        break
                    if self._fault == "hang":
                        self._hung.update((source, target))
                if source not in self._hung:
                    target.sendall(data)
        if source not in self._hung:
            _close(source, target)


def _in_thread(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


def _close(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
