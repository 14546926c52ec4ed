"""The protocols: what is said to a bot, and how its answers are read."""

from arena.protocols.interface import Protocol
from arena.protocols.line import LineProtocol
from arena.protocols.uci import UciProtocol

DEFAULT_PROTOCOL = "arena"
PROTOCOLS: dict[str, type[Protocol]] = {DEFAULT_PROTOCOL: LineProtocol, "uci": UciProtocol}
"""By the name in an entry's `protocol`."""
