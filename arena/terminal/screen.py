"""The screen and keyboard: coloured lines, lines typed unseen, and wiping. With pipes it writes a plain transcript."""

import os
import select
import sys
import termios
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from typing import BinaryIO

from rich.console import Console
from rich.text import Text

from arena.text import printable

MAX_TYPED = 1000
"""Bytes in a typed line. A longer one is cut there, and is then no move."""

_SEAT_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")


class Screen:
    def __init__(self, colours: Mapping[str, str]) -> None:
        plain = bool(os.environ.get("NO_COLOR"))
        self._console = Console(color_system=None if plain else "auto", soft_wrap=True)
        self._colours = colours
        self._unseen = False
        self._keyboard = sys.stdin is not None and sys.stdin.isatty()
        self.live = self._keyboard and sys.stdout.isatty() and not self._console.is_dumb_terminal
        """Whether someone is sitting at a screen that can be wiped."""

    @property
    def height(self) -> int:
        return self._console.height

    def say(self, *lines: str, style: str = "") -> None:
        for line in lines:
            self._console.print(_text(line, style), soft_wrap=not self.live)

    def draw(self, lines: Iterable[str]) -> None:
        """Show a position, in the game's own colours."""
        self._console.print()
        for line in lines:
            text = _text(line)
            for pattern, style in self._colours.items():
                text.highlight_regex(pattern, style)
            self._console.print(Text("  ") + text)
        self._console.print()

    def read(self, prompt: str) -> str | None:
        """One typed line, or None at the end of the input."""
        self._console.print(_text(prompt, "bold"), end="")
        typed = _read_typed_line() if self._keyboard else _read_line(sys.stdin.buffer if sys.stdin else BytesIO())
        if typed is None or self._unseen:
            self._console.print()
        elif not (self._keyboard and sys.stdout.isatty()):
            self.say(typed)
        return typed

    def wipe(self) -> None:
        """Start an empty page. It is on the terminal's second screen, where nobody can scroll back."""
        if self.live:
            if not self._console.is_alt_screen:
                self._console.set_alt_screen(True)
            self._console.clear()

    def restore(self) -> None:
        """Return to the screen that the command was typed on."""
        if self._console.is_alt_screen:
            self._console.clear()
            self._console.set_alt_screen(False)

    @contextmanager
    def unseen(self) -> Iterator[None]:
        """Show nothing that is typed meanwhile, whether or not it has been asked for yet."""
        usual = termios.tcgetattr(sys.stdin) if self._keyboard else None
        try:
            self._unseen = True
            if usual:
                termios.tcsetattr(sys.stdin, termios.TCSADRAIN, [*usual[:3], usual[3] & ~termios.ECHO, *usual[4:]])
            yield
        finally:
            self._unseen = False
            if usual:
                termios.tcsetattr(sys.stdin, termios.TCSADRAIN, usual)


def _text(line: str, style: str = "") -> Text:
    text = Text(printable(line, lines=True), style)
    for seat, colour in enumerate(_SEAT_COLOURS):
        text.highlight_regex(rf"\b[Ss]eat {seat}\b", f"bold {colour}")
    return text


def _read_typed_line() -> str | None:
    # Python would not act on a Ctrl-C that lands just before a blocking read until that read returned.
    while not select.select([sys.stdin], [], [], 0.2)[0]:
        pass
    # Unbuffered, so that no line typed ahead lies where `select` cannot see it.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keys:
        return _read_line(keys)


def _read_line(source: BinaryIO) -> str | None:
    line = rest = source.readline(MAX_TYPED)
    while len(rest) == MAX_TYPED and not rest.endswith(b"\n"):
        rest = source.readline(MAX_TYPED)
    if not line:
        return None
    typed = line.decode("utf-8-sig", errors="replace").strip()
    return typed if rest is line else f"{typed}..."
