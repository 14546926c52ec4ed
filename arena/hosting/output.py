"""Sorts what a bot writes into answers and chatter, in bounded memory."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from arena.protocols.line import Answer, read_answer
from arena.text import printable, size

Trace: TypeAlias = Callable[[str, str], None]
"""Told each line: `>` to the bot, `<` on its standard output, `!` on its standard error."""

KEPT = 2048
"""The bytes kept from the start of a game's chatter, and from its end."""
LONGEST_LINE = 65536
_SHORT = 32


@lru_cache(maxsize=4096)
def _lone_move(data: bytes) -> Answer | None:
    """The move, if `data` is one whole line that holds one."""
    line, line_end, rest = data.partition(b"\n")
    answer = read_answer(line) if line_end and not rest else None
    return answer if answer and answer.move is not None else None


class BotOutput:
    """One bot's writing in one game. `folder` is where its snapshot's files lie."""

    def __init__(self, trace: Trace | None = None, folder: str = "") -> None:
        self.answers: list[Answer] = []
        """Those not yet taken. A second `ready` is chatter, and so is every move after two that are waiting."""
        self.written = 0
        self.written_by_answer = 0
        """How much had been written when the first of `answers` was complete."""
        self.unfinished = b""
        """A line on standard output that has no line end yet."""
        self.last_line = b""
        """The last line of chatter on standard output since the last answer."""
        self.last_errors = b""
        self._trace = trace
        self._folder = folder
        self._ready = False
        self._start = self._end = b""
        self._chattered = 0

    def take_output(self, data: bytes) -> None:
        self.written += len(data)
        if len(data) < _SHORT and not (self.unfinished or self.answers or self._trace) and (move := _lone_move(data)):
            # Nearly every read is just this.
            self.answers.append(move)
            self.written_by_answer, self.last_line, self._ready = self.written, b"", True
            return
        whole, line_end, rest = (self.unfinished + data).rpartition(b"\n")
        self.unfinished = rest[:LONGEST_LINE]
        if not line_end:
            return
        if b"\n" not in whole:
            self._take_line(whole, len(rest))
        elif self._trace or b"move" in (lower := whole.lower()) or b"ready" in lower:
            after = len(whole) + 1 + len(rest)
            for line in whole.split(b"\n"):
                after -= len(line) + 1
                self._take_line(line, after)
        else:
            self.last_line = whole.rpartition(b"\n")[2]
            self._keep(whole + b"\n")

    def end_output(self) -> None:
        """The last line needs no line end."""
        line, self.unfinished = self.unfinished, b""
        if line:
            self._take_line(line, 0)

    def take_errors(self, data: bytes) -> None:
        self.written += len(data)
        self.last_errors = (self.last_errors + data[-KEPT:])[-KEPT:]
        self._keep(data)
        if self._trace:
            for line in data.splitlines():
                self._trace("!", line.decode(errors="replace"))

    def debug_output(self) -> str:
        """The start and the end of all that was no answer, as harmless text."""
        if not self._chattered and not self.unfinished:
            return ""
        left_out = self._chattered - len(self._start) - len(self._end)
        gap = f"\n[{size(left_out)} left out]\n".encode() if left_out else b""
        return self.harmless(self._start + gap + self._end + self.unfinished[:KEPT])

    def harmless(self, data: bytes) -> str:
        """A traceback names the snapshot's files, and the author knows them by their own names."""
        text = data.decode(errors="replace")
        return printable(text.replace(f"{self._folder}/", "") if self._folder else text, lines=True)

    def _take_line(self, line: bytes, written_after: int) -> None:
        if self._trace:
            self._trace("<", line.decode(errors="replace"))
        answer = read_answer(line)
        if answer is None or len(self.answers) > 1 or (self._ready and answer.move is None):
            self.last_line = line
            self._keep(line + b"\n")
            return
        if not self.answers:
            self.written_by_answer = self.written - written_after
        self.answers.append(answer)
        self._ready = True
        self.last_line = b""

    def _keep(self, data: bytes) -> None:
        self._chattered += len(data)
        room = KEPT - len(self._start)
        self._start += data[:room]
        self._end = (self._end + data[room:][-KEPT:])[-KEPT:]
