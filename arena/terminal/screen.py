"""The screen and keyboard: coloured lines, hidden typing, and wiping. With pipes it writes a plain transcript."""

import os
import re
import select
import sys
import termios
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from io import BytesIO
from itertools import cycle
from typing import BinaryIO

from rich.console import Console
from rich.text import Text

from arena.games.protocol_text import MAX_MOVE_BYTES
from arena.text import printable, shorten

_MAX_LINE_BYTES = MAX_MOVE_BYTES + 100
"""The longest line that is read. A longer one is cut there, and is then no move."""
_MAX_UNEDITED_BYTES = 1023 if sys.platform == "darwin" else 4095
"""Where the terminal's own line editing cuts a line, without a word."""

_SEAT_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")


class LineCutError(ValueError):
    """The terminal has dropped the end of a typed line."""


class Screen:
    def __init__(self, colours: Mapping[str, str], names: Sequence[str] = ()) -> None:
        plain = bool(os.environ.get("NO_COLOR"))
        self.console = Console(color_system=None if plain else "auto", soft_wrap=True)
        self._colours = colours
        # A name may be the start of another, whose colour must then come later.
        self._name_colours = sorted(zip(names, cycle(_SEAT_COLOURS), strict=False))
        self._hiding_input = False
        self._has_keyboard = sys.stdin is not None and sys.stdin.isatty()
        self.interactive = self._has_keyboard and sys.stdout.isatty() and not self.console.is_dumb_terminal
        """Whether someone is sitting at a screen that can be wiped."""

    def show(self, *lines: str, style: str = "") -> None:
        for line in lines:
            self.console.print(self._text(line, style), soft_wrap=not self.interactive)

    def draw(self, lines: Iterable[str]) -> None:
        """Show a position, in the game's own colours."""
        self.console.print()
        for line in lines:
            text = self._text(line)
            for pattern, style in self._colours.items():
                text.highlight_regex(pattern, style)
            self.console.print(Text("  ") + text)
        self.console.print()

    def read(self, prompt: str, is_long: bool = False) -> str | None:
        """One typed line, or None at the end of the input. One that `is_long` may be edited, or is a LineCutError."""
        if is_long and self.interactive and not self._hiding_input and find_spec("readline"):
            self.show(prompt.rstrip(), style="bold")
            return _edit_line()
        self.console.print(self._text(prompt, "bold"), end="")
        typed = _read_typed_line() if self._has_keyboard else _read_line(sys.stdin.buffer if sys.stdin else BytesIO())
        if typed is None or self._hiding_input:
            self.console.print()
        elif not (self._has_keyboard and sys.stdout.isatty()):
            self.show(shorten(typed, 1000))
        if is_long and self._has_keyboard and len((typed or "").encode()) >= _MAX_UNEDITED_BYTES - 1:
            raise LineCutError(f"The terminal takes under {_MAX_UNEDITED_BYTES:,} bytes here, so the move was cut.")
        return typed

    def wipe(self) -> None:
        """Start an empty page. It is on the terminal's second screen, where nobody can scroll back."""
        if self.interactive:
            if not self.console.is_alt_screen:
                self.console.set_alt_screen(True)
            self.console.clear()

    def restore(self) -> None:
        """Return to the screen that the command was typed on."""
        if self.console.is_alt_screen:
            self.console.clear()
            self.console.set_alt_screen(False)

    @contextmanager
    def hidden_input(self) -> Iterator[None]:
        """Show nothing that is typed meanwhile, whether or not it has been asked for yet."""
        modes = termios.tcgetattr(sys.stdin) if self._has_keyboard else None
        try:
            self._hiding_input = True
            if modes:
                termios.tcsetattr(sys.stdin, termios.TCSADRAIN, [*modes[:3], modes[3] & ~termios.ECHO, *modes[4:]])
            yield
        finally:
            self._hiding_input = False
            if modes:
                termios.tcsetattr(sys.stdin, termios.TCSADRAIN, modes)

    def _text(self, line: str, style: str = "") -> Text:
        text = Text(printable(line, lines=True), style)
        for name, colour in self._name_colours:
            text.highlight_regex(rf"(?<!\w){re.escape(name)}(?!\w)", f"bold {colour}")
        return text


def _edit_line() -> str | None:
    """Read a line of any length, with the arrow keys to edit it."""
    import readline

    # The next person at the keyboard must not be able to call this line up.
    readline.set_auto_history(False)
    try:
        return input("> ").strip()
    except EOFError:
        print()
        return None


def _read_typed_line() -> str | None:
    # Python would not act on a Ctrl-C that lands just before a blocking read until that read returned.
    while not select.select([sys.stdin], [], [], 0.2)[0]:
        pass
    # Unbuffered, so that no line typed ahead lies where `select` cannot see it.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keys:
        return _read_line(keys)


def _read_line(source: BinaryIO) -> str | None:
    line = rest = source.readline(_MAX_LINE_BYTES)
    while len(rest) == _MAX_LINE_BYTES and not rest.endswith(b"\n"):
        rest = source.readline(_MAX_LINE_BYTES)
    if not line:
        return None
    typed = line.decode("utf-8-sig", errors="replace").strip()
    return typed if rest is line else f"{typed}..."
