"""Where a league listens, and the names by which it may be reached."""

import errno
import socket
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from arena.errors import SettingError
from arena.loopback import is_loopback
from arena.text import quoted

_PORTS = {"http": 80, "https": 443}


def league_url(typed: str) -> str:
    """A league's URL in its one spelling, with a slash at its end."""
    with suppress(ValueError):
        parts = urlsplit(typed.strip())
        host = (parts.hostname or "").encode("idna").decode()
        plain = all(" " < letter <= "~" for letter in host + parts.path)
        if parts.scheme in _PORTS and host and plain and parts.username is None:
            port = "" if parts.port in (None, _PORTS[parts.scheme]) else f":{parts.port}"
            return f"{parts.scheme}://{_bracketed(host)}{port}{parts.path.rstrip('/')}/"
    raise SettingError("a league's address must look like http://192.168.1.5:8000 or https://league.example.org")


class ListenAddress:
    """A listening socket and the URLs that lead to it. `public` is the URL at which a proxy shows the league."""

    def __init__(self, host: str, port: int, public: str | None) -> None:
        self._public = urlsplit(league_url(public)) if public else None
        self.listener = _listen(host, port)
        bound, port = self.listener.getsockname()[:2]
        self.is_private = is_loopback(bound)
        machine = socket.gethostname().lower()
        self._names = {"localhost", host.lower(), machine, f"{machine}.local", self._public and self._public.hostname}
        self.local_url = f"http://{_bracketed(machine if ip_address(bound).is_unspecified else host)}:{port}/"
        self.url = self._public.geturl() if self._public else self.local_url

    def allows_host(self, host: str) -> bool:
        """Whether a Host header is ours. Any other name may be a stranger's, pointed at this machine."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or ip_address(name) is not None
        except ValueError:
            return False

    def is_own_origin(self, origin: str, host: str) -> bool:
        own = [f"{scheme}://{host.lower()}" for scheme in _PORTS]
        return origin in own or bool(self._public and origin == f"{self._public.scheme}://{self._public.netloc}")


def _listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda candidate: candidate[0] != socket.AF_INET)
        listener = socket.create_server(address[:2], family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        why = {errno.EADDRINUSE: "it is in use", errno.EACCES: "this user may not"}.get(number or 0)
        fix = f"{why}. Choose another --port" if why else "this machine has no such address. Choose another --host"
        raise SettingError(f"cannot listen on port {port} of {quoted(host)}: {fix}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
