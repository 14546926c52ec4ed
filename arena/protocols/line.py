"""Arena's own protocol, version 1: the lines that a bot is sent, and how its answers are read."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from arena.games.moves import Moves
from arena.protocols.interface import MAX_LINE, READY, Answer, Protocol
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
        self._free_form = False

    def greet(self, greeting: Greeting) -> Iterable[str]:
        game, seat, seats, seed, options, limits, params = greeting
        text = f"arena {VERSION}\ngame {game}\nseat {seat}\nplayers {seats}\nseed {seed}\n"
        for name, value in options.items():
            text += _option_line(name, value)
        text += f"limit move {milliseconds(limits.first_move)}\nlimit startup {milliseconds(limits.startup)}\n"
        text += f"limit memory {limits.memory // MB}\n"
        if budget := limits.budget:
            text += f"limit game {budget.ms}\n"
            text += f"limit increment {budget.increment_ms}\n" if budget.increment_ms else ""
            text += f"limit moves {budget.moves}\n" if budget.moves else ""
        if limits.cores > 1:
            text += f"limit cores {limits.cores}\n"
        if limits.nodes or limits.depth:
            text += "".join(f"limit {name} {n}\n" for name in ("nodes", "depth") if (n := getattr(limits, name)))
        for name, value in params:
            text += f"param {name} {value}".rstrip() + "\n"
        return [f"{text}start\n"]

    def ask(self, turn: Turn) -> str:
        events, view, legal, example, move_ms, clock_ms, _ = turn
        clock = "" if clock_ms is None else f"clock {clock_ms}\n"
        self._free_form = example is not None
        if example is None:
            offer = f"legal {legal.words if type(legal) is Moves else ' '.join(legal)}"
        else:
            offer = f"example {example}".rstrip()
        return "\n".join([*events, *view, f"{offer}\n{clock}go {move_ms}\n"])

    def finish(self, ending: Ending) -> str:
        return "\n".join([*ending.events, f"end {' '.join(map(str, ending.ranks))}\n"])

    def read(self, line: bytes) -> Answer | None:
        """Read `ready` or a `move`, which is empty if its word was left out. A second `ready` is debug output."""
        if self._free_form:
            answer = _parse_free_form(line)
        else:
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
        if turn and last_line and last_line in turn.known_moves:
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


def _parse_free_form(line: bytes) -> Answer | None:
    """All of a line after `move`. One that may have been cut is kept whole, so that it is refused for its length."""
    match = _ANSWER.fullmatch(line)
    if match is None or match[1]:
        return match and READY
    text = line if len(line) >= MAX_LINE else line[match.start(2) :].strip() if match[2] else b""
    return Answer(text.decode(errors="replace"))


@lru_cache(maxsize=16)
def _numbers_line(name: str, numbers: tuple[int, ...]) -> str:
    return _option_line(name, " ".join(map(str, numbers)))


def _option_line(name: str, value: Any) -> str:
    if isinstance(value, (list, tuple)):
        if value and set(map(type, value)) == {int}:
            return _numbers_line(name, tuple(value))
        value = " ".join(map(str, value))
    elif isinstance(value, bool):
        value = str(value).lower()
    return " ".join(f"option {name} {value}".split()) + "\n"
