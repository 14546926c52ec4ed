"""Finds out whether a bot is a UCI engine or speaks Arena's protocol."""

from collections.abc import Iterable

from arena.protocols.interface import READY, Answer
from arena.protocols.line import LineProtocol
from arena.referee.player import Greeting


class Probe(LineProtocol):
    """Sends `uci` and then Arena's greeting. Each kind of bot skips the other's lines, so neither is waited for."""

    def __init__(self) -> None:
        super().__init__()
        self.is_engine = False

    def greet(self, greeting: Greeting) -> Iterable[str]:
        return ["".join(["uci\n", *super().greet(greeting._replace(params=()))])]

    def read(self, line: bytes) -> Answer | None:
        if line.strip() == b"uciok" and not self._has_answered:
            self.is_engine = self._has_answered = True
            return READY
        return super().read(line)

    def may_answer(self, lines: bytes) -> bool:
        return b"uciok" in lines or super().may_answer(lines)
