"""The lines of the bot protocol, version 1: what the referee says, and how it reads an answer."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from arena.games.moves import Moves
from arena.referee.limits import MB, Limits
from arena.referee.record import Setup

VERSION = 1
MAX_COMMENT = 200

_ANSWER = re.compile(
    rb"[ \t\r]*(?:\xef\xbb\xbf[ \t]*)?(?:(ready)[ \t\r]*|move(?:[ \t\r]+([^ \t\r]*)(.*))?)", re.I | re.S
)


class Answer(NamedTuple):
    """`ready`, where `move` is None, or a `move` line, where it is empty if the word was left out."""

    move: str | None
    comment: str = ""


def read_answer(line: bytes) -> Answer | None:
    """Read one line from a bot, less its line end. Whatever is no answer is chatter."""
    match = _ANSWER.fullmatch(line)
    if match is None:
        return None
    ready, word, rest = match.groups(b"")
    if ready:
        return Answer(None)
    comment = rest.strip()[: 4 * MAX_COMMENT].decode(errors="replace")[:MAX_COMMENT]
    return Answer(word.decode(errors="replace"), comment)


def greetings(game: str, setup: Setup, limits: Limits) -> list[str]:
    """For each seat, the lines from `arena 1` to `start`."""
    terms = "".join([f"option {name} {_words(value)}".rstrip() + "\n" for name, value in setup.options.items()])
    terms += f"limit move {milliseconds(limits.move)}\nlimit startup {milliseconds(limits.startup)}\n"
    terms += f"limit memory {limits.memory // MB}\n"
    if limits.game is not None:
        terms += f"limit game {milliseconds(limits.game)}\n"
    return [
        f"arena {VERSION}\ngame {game}\nseat {seat}\nplayers {len(setup.seeds)}\nseed {seed}\n{terms}start\n"
        for seat, seed in enumerate(setup.seeds)
    ]


def prompt(news: Sequence[str], legal: Sequence[str], move_ms: int, clock_ms: int | None) -> str:
    """The lines that ask for a move. `news` is the events and then the state."""
    clock = "" if clock_ms is None else f"clock {clock_ms}\n"
    words = legal.words if type(legal) is Moves else " ".join(legal)
    return "\n".join([*news, f"legal {words}\n{clock}go {move_ms}\n"])


def ending(events: Sequence[str], ranks: Sequence[int]) -> str:
    """The events not yet sent, and `end`."""
    return "\n".join([*events, f"end {' '.join(map(str, ranks))}\n"])


def milliseconds(seconds: float) -> int:
    return round(seconds * 1000)


def _words(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    text = " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    return " ".join(text.split())
