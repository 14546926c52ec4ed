"""Arena's own protocol, version 1: the lines that a bot is sent, and how its answers are read."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from arena.games.moves import Moves
from arena.protocols.interface import READY, Answer, Protocol
from arena.referee.limits import MB, milliseconds
from arena.referee.player import Ending, Greeting, Turn

VERSION = 1
MAX_COMMENT = 200
_MAX_CACHED_LINE = 32

_ANSWER = re.compile(
    rb"[ \t\r]*(?:\xef\xbb\xbf[ \t]*)?(?:(ready)[ \t\r]*|move(?:[ \t\r]+([^ \t\r]*)(.*))?)", re.I | re.S
)


class LineProtocol(Protocol):
    """The protocol of docs/bots.md."""

    ready_word, move_word = "ready", "move"

    def __init__(self) -> None:
        self._has_answered = False

    def greet(self, greeting: Greeting) -> Iterable[str]:
        game, seat, seats, seed, options, limits = greeting
        text = f"arena {VERSION}\ngame {game}\nseat {seat}\nplayers {seats}\nseed {seed}\n"
        for name, value in options.items():
            text += _option_line(name, value)
        text += f"limit move {milliseconds(limits.move)}\nlimit startup {milliseconds(limits.startup)}\n"
        text += f"limit memory {limits.memory // MB}\n"
        if limits.game is not None:
            text += f"limit game {milliseconds(limits.game)}\n"
        return [f"{text}start\n"]

    def ask(self, turn: Turn) -> str:
        events, view, legal, move_ms, clock_ms = turn
        clock = "" if clock_ms is None else f"clock {clock_ms}\n"
        words = legal.words if type(legal) is Moves else " ".join(legal)
        return "\n".join([*events, *view, f"legal {words}\n{clock}go {move_ms}\n"])

    def finish(self, ending: Ending) -> str:
        return "\n".join([*ending.events, f"end {' '.join(map(str, ending.ranks))}\n"])

    def read(self, line: bytes) -> Answer | None:
        """Read `ready` or a `move`, which is empty if its word was left out. A second `ready` is debug output."""
        answer = _parse_cached(line) if len(line) < _MAX_CACHED_LINE else _parse(line)
        if answer is None or (answer is READY and self._has_answered):
            return None
        self._has_answered = True
        return answer

    def may_answer(self, lines: bytes) -> bool:
        return b"move" in (lower := lines.lower()) or b"ready" in lower

    def explain_illegal(self, move: str) -> str:
        if not move:
            return "It wrote `move` with no word after it. Write `move` and one word of the `legal` line."
        return "Its move was not one of the words of the `legal` line, which it must equal exactly."

    def explain_unasked(self, starting: bool) -> str:
        when = "before `ready`" if starting else "that answered no `go`"
        return f"It wrote a `move` {when}. Write one `move` for each `go`, and start no other line with that word."

    def explain_timeout(self, turn: Turn | None, last_line: str, idle: bool) -> str:
        if turn and last_line in turn.legal:
            return "It wrote a move alone on a line: put the word `move` before it."
        if not idle:
            return "It was still computing: think less, or watch the time that `go` gives."
        answer, request = ("move", "go") if turn else ("ready", "start")
        return (
            f"It seemed idle. Was its output never flushed? Write `{answer}` and a line end after `{request}`, "
            "flush, and read input a line at a time."
        )


def _parse(line: bytes) -> Answer | None:
    match = _ANSWER.fullmatch(line)
    if match is None:
        return None
    ready, word, rest = match.groups(b"")
    if ready:
        return READY
    comment = rest.strip()[: 4 * MAX_COMMENT].decode(errors="replace")[:MAX_COMMENT]
    return Answer(word.decode(errors="replace"), comment)


_parse_cached = lru_cache(maxsize=4096)(_parse)


def _option_line(name: str, value: Any) -> str:
    if isinstance(value, (list, tuple)):
        value = " ".join(map(str, value))
    elif isinstance(value, bool):
        value = str(value).lower()
    return " ".join(f"option {name} {value}".split()) + "\n"
