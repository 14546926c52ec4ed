"""Sorts what a bot writes into answers and debug output, in bounded memory."""

from collections.abc import Callable
from typing import TypeAlias

from arena.protocols.interface import MAX_LINE, Answer, Protocol
from arena.text import printable, size

Trace: TypeAlias = Callable[[str, str], None]
"""A function that is given each line: `>` to the bot, `<` on its standard output, `!` on its standard error."""

KEPT_BYTES = 2048
"""How much is kept from the start of a game's debug output, and from its end."""
_LINE_END = ord("\n")  # A number is found in bytes much sooner than bytes are.


class BotOutput:
    """All that one bot writes in one game. With no `protocol`, as for a compiler, all of it is debug output.

    `folder` holds the snapshot's files, and is left out of their paths in the text.
    """

    def __init__(self, protocol: Protocol | None = None, trace: Trace | None = None, folder: str = "") -> None:
        self.answers: list[Answer] = []
        """The answers not yet taken. Once two are waiting, more are debug output."""
        self.written = 0
        self.written_by_answer = 0
        """How much had been written when the first of `answers` was complete."""
        self.unfinished = b""
        """A line on standard output that has no line end yet."""
        self.last_line = b""
        """The last line of debug output on standard output since the last answer."""
        self.stderr_tail = b""
        self._protocol = protocol
        self._has_progress = protocol is not None and protocol.has_progress
        self._trace = trace
        self._folder = folder
        self._head = self._tail = b""
        self._debug_bytes = 0

    def add_stdout(self, data: bytes) -> None:
        self.written += len(data)
        if self._has_progress:
            self._add_with_progress(data)
            return
        line, line_end, rest = data.partition(b"\n")
        if line_end and not (rest or self.unfinished or self.answers or self._trace):
            # Nearly every read is just one answer.
            if self._protocol and (answer := self._protocol.read(line)):
                self.answers.append(answer)
                self.written_by_answer, self.last_line = self.written, b""
            else:
                self._add_debug_line(line)
            return
        whole, line_end, rest = (self.unfinished + data).rpartition(b"\n")
        self.unfinished = rest[:MAX_LINE]
        if not line_end:
            return
        if _LINE_END not in whole:
            self._add_line(whole, len(rest))
        elif self._trace or (self._protocol and self._protocol.may_answer(whole)):
            after = len(whole) + 1 + len(rest)
            for line in whole.split(b"\n"):
                after -= len(line) + 1
                self._add_line(line, after)
        else:
            self.last_line = whole.rpartition(b"\n")[2]
            self._keep(whole + b"\n")

    def end_stdout(self) -> None:
        """Take the last line, which needs no line end."""
        line, self.unfinished = self.unfinished, b""
        if line:
            self._add_line(line, 0)

    def add_stderr(self, data: bytes) -> None:
        self.written += len(data)
        self.stderr_tail = (self.stderr_tail + data[-KEPT_BYTES:])[-KEPT_BYTES:]
        self._keep(data)
        if self._trace:
            for line in data.splitlines():
                self._trace("!", line.decode(errors="replace"))

    def debug_output(self) -> str:
        """The start and the end of all that was no answer."""
        if not self._debug_bytes and not self.unfinished:
            return ""
        left_out = self._debug_bytes - len(self._head) - len(self._tail)
        gap = f"\n[{size(left_out)} left out]\n".encode() if left_out else b""
        return self.as_text(self._head + gap + self._tail + self.unfinished[:KEPT_BYTES])

    def as_text(self, data: bytes) -> str:
        """The bot's bytes as printable text, with its files under the names that its author knows."""
        text = data.decode(errors="replace")
        return printable(text.replace(f"{self._folder}/", "") if self._folder else text, lines=True)

    def _add_with_progress(self, data: bytes) -> None:
        assert self._protocol
        data = self.unfinished + data
        end = data.rfind(b"\n") + 1
        whole, self.unfinished = data[:end], data[end : end + MAX_LINE]
        if self._trace:
            for line in whole.splitlines():
                self._trace("<", line.decode(errors="replace"))
        others, remarks = self._protocol.take_progress(whole)
        self.written -= end - len(others)
        if remarks:
            self._keep(remarks)
        if not others:
            return
        if self._protocol.may_answer(others):
            after = len(others) + len(self.unfinished)
            for line in others[:-1].split(b"\n"):
                after -= len(line) + 1
                self._add_line(line, after, traced=True)
        else:
            self.last_line = others[:-1].rpartition(b"\n")[2]
            self._keep(others)

    def _add_line(self, line: bytes, written_after: int, traced: bool = False) -> None:
        if self._trace and not traced:
            self._trace("<", line.decode(errors="replace"))
        answers = self.answers
        answer = self._protocol.read(line) if self._protocol and len(answers) < 2 else None
        if answer is None:
            self._add_debug_line(line)
            return
        if not answers:
            self.written_by_answer = self.written - written_after
        answers.append(answer)
        self.last_line = b""

    def _add_debug_line(self, line: bytes) -> None:
        self.last_line = line
        self._keep(line + b"\n")

    def _keep(self, data: bytes) -> None:
        self._debug_bytes += len(data)
        room = KEPT_BYTES - len(self._head)
        self._head += data[:room]
        self._tail = (self._tail + data[room:][-KEPT_BYTES:])[-KEPT_BYTES:]
