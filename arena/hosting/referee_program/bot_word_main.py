"""What a referee runs as `{botN}`: it hands its standard streams to the worker, and ends as the bot ends.

The worker starts the bot on those streams, and ends it when this process is gone. Referees time a bot's first turn, so
this runs as a script with no `site`, and imports next to nothing.
"""

import _signal  # type: ignore[import-not-found]
import _socket
import marshal
import os
import sys


def main(address: str, seat: str, *args: str) -> None:
    for fd in range(3):
        try:
            os.fstat(fd)
        except OSError:
            os.open(os.devnull, os.O_RDWR)
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    worker = _socket.socket(_socket.AF_UNIX)
    worker.connect(address)
    request = marshal.dumps((int(seat), args))
    streams = b"".join(fd.to_bytes(4, sys.byteorder) for fd in range(3))
    worker.sendmsg([len(request).to_bytes(4)], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, streams)])
    worker.sendall(request)
    os.closerange(0, 3)  # Or the referee would not see the bot close one.
    reply = worker.recv(4)
    code = int.from_bytes(reply, signed=True) if reply else -_signal.SIGKILL
    if code < 0:
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if -code != _signal.SIGKILL:
            _signal.signal(-code, _signal.SIG_DFL)
        os.kill(os.getpid(), -code)
    os._exit(code if code >= 0 else 128 - code)


if __name__ == "__main__":
    main(*sys.argv[1:])
