"""Where a Dask scheduler listens, and whether the way there is private. It needs no Dask and asks no name server."""

import re
from typing import NamedTuple

from arena.loopback import is_loopback
from arena.text import quoted

_FORM = re.compile(r"(?:(tcp|tls)://)?([\w.-]{1,253}|\[[0-9a-f:.]{2,45}\]):([0-9]{1,5})/?", re.ASCII | re.IGNORECASE)


class SchedulerAddress(NamedTuple):
    scheme: str
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.scheme}://{self.host}:{self.port}"

    @property
    def warning(self) -> str | None:
        if self.scheme == "tls" or is_loopback(self.host):
            return None
        return (
            f"{self} is not encrypted. Anyone on the network can read the bots and the deals, and anyone who reaches "
            "the scheduler can run code on it and on its workers. Set up Dask's TLS, and give a tls:// address."
        )


def parse_address(text: str) -> SchedulerAddress:
    """Read `HOST:PORT`, with or without a scheme. A ValueError completes the sentence "--cluster ..."."""
    match = _FORM.fullmatch(text.strip())
    if not match or not 0 < int(match[3]) < 2**16:
        raise ValueError(
            f"must be the address that `dask scheduler` prints, tcp://HOST:PORT or tls://HOST:PORT, not {quoted(text)}"
        )
    return SchedulerAddress((match[1] or "tcp").lower(), match[2].lower(), int(match[3]))
