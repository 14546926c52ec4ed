"""Messages between a runner and one worker. A peer killed in mid-message leaves no lock held."""

import os
import pickle
import struct
from typing import Any

_LENGTH = struct.Struct("<I")
_CHUNK = 2**16


def encode(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return _LENGTH.pack(len(data)) + data


class Channel:
    """One end of a pipe or a socket pair."""

    def __init__(self, fd: int) -> None:
        self.fd = fd
        self.ended = False
        self._unread = bytearray()

    def write(self, data: bytes) -> None:
        view = memoryview(data)
        while view:
            view = view[os.write(self.fd, view) :]

    def send(self, message: object) -> None:
        self.write(encode(message))

    def receive(self) -> list[Any]:
        """The messages that one read completes. It sets `ended` when the peer has gone."""
        try:
            data = os.read(self.fd, _CHUNK)
        except BlockingIOError:
            return []
        except ConnectionResetError:
            data = b""
        self.ended = not data
        unread = self._unread
        unread += data
        messages, start = [], 0
        while len(unread) - start >= _LENGTH.size:
            end = start + _LENGTH.size + _LENGTH.unpack_from(unread, start)[0]
            if end > len(unread):
                break
            messages.append(pickle.loads(unread[start + _LENGTH.size : end]))
            start = end
        del unread[:start]
        return messages

    def close(self) -> None:
        os.close(self.fd)
