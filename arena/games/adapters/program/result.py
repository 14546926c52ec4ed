"""Reads the result that a referee prints: psyleague's JSON, or cg-brutaltester's scores."""

import json
import re
from typing import Any, NamedTuple, TypeAlias

from arena.games.adapters.program.game import as_number
from arena.text import counted, printable, quoted, shorten

Data: TypeAlias = dict[str, str | float]
MAX_DATA_KEYS = 100
_MAX_TEXT = 200
_MAX_NUMBER = 1e18
_MAX_JSON_STARTS = 100
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?")
_MAY_BE_SCORES = re.compile(r"^[^\S\n]*[-+0-9].*", re.M)
_END_OF_LIST = re.compile(rf"^[ \t]*{_NUMBER.pattern}[ \t\r]*\n[ \t]*\]", re.M)
"""The last number of a list in indented JSON. It is alone on its line, as a score is."""


class PrintedResult(NamedTuple):
    """A game's result by seat. A lower rank is better."""

    ranks: list[float]
    errors: list[bool]
    scores: list[float]
    test_data: Data
    player_data: list[Data]


def read_result(output: str, seats: int) -> PrintedResult:
    """The result in a referee's standard output. A ValueError says, after "it", why there is none.

    A referee may repeat what its bots wrote. So JSON counts only at the very end, and scores only if there are no more
    of them than seats.
    """
    output = output.removeprefix("\ufeff").strip()
    if (document := _last_json(output)) is not None:
        return _from_json(document, seats)
    if _END_OF_LIST.search(output):
        raise ValueError(
            "printed JSON that is no result. It must be valid, have `ranks`, and be the last thing printed"
        )
    lines = [words for words in map(str.split, _MAY_BE_SCORES.findall(output)) if all(map(_NUMBER.fullmatch, words))]
    scores = [float(word) for words in lines for word in words]
    if not scores:
        raise ValueError("printed no result: neither JSON with `ranks` at the end, nor a score on a line for each bot")
    if len(scores) != seats:
        raise ValueError(f"printed {counted(len(scores), 'score')} for {seats} bots")
    scores = _numbers(scores, "scores", seats)
    return PrintedResult([-score for score in scores], [score < 0 for score in scores], scores, {}, [])


def _last_json(output: str) -> Any:
    """The object that begins a line and ends the output. As in psyleague, it may be in a list."""
    if not output.endswith(("}", "]")):
        return None
    starts = [found.start() for found in re.finditer(r"^[ \t]*(\{|\[\s*\{)", output, re.M)]
    for start in dict.fromkeys([*starts[:1], *reversed(starts[-_MAX_JSON_STARTS:])]):
        try:
            document = json.loads(output[start:])
        except (ValueError, RecursionError):
            continue
        if isinstance(document, list):
            if len(document) > 1:
                raise ValueError(f"printed {len(document):,} results. Play one game: Arena changes the seats itself")
            document = document[0]
        if "ranks" in document:
            return document
    return None


def _from_json(document: dict[str, Any], seats: int) -> PrintedResult:
    ranks = _numbers(document["ranks"], "ranks", seats)
    if min(ranks) < 0:
        raise ValueError("printed a negative rank. The best rank is 0")
    errors, scores = (_numbers(document.get(key) or [0] * seats, key, seats) for key in ("errors", "scores"))
    by_seat = document.get("player_data") or []
    if not isinstance(by_seat, list) or len(by_seat) not in (0, seats):
        raise ValueError(f"printed `player_data` that is not a list of {seats} objects")
    player_data = [_data(own, "player_data") for own in by_seat]
    test_data = _data(document.get("test_data"), "test_data")
    return PrintedResult(ranks, list(map(bool, errors)), scores, test_data, player_data if any(player_data) else [])


def _numbers(values: object, key: str, seats: int) -> list[float]:
    if not (isinstance(values, list) and len(values) == seats and all(map(_is_number, values))):
        raise ValueError(f"printed {quoted(str(values))} as `{key}`, which must be a list of {seats} numbers")
    return [int(value) if value == int(value) else value for value in values]


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) <= _MAX_NUMBER


def _data(values: object, key: str) -> Data:
    """The first names, with numbers or short text. Bots often supply these, so no value is a reason to void a game."""
    if not isinstance(values, dict | None):
        raise ValueError(f"printed {quoted(str(values))} as `{key}`, where an object belongs")
    return {_text(name): _value(value) for name, value in list((values or {}).items())[:MAX_DATA_KEYS]}


def _value(value: Any) -> str | float:
    if isinstance(value, str) and _NUMBER.fullmatch(value.strip()) and abs(float(value)) < 2**53:
        return float(value) if isinstance(number := as_number(value.strip()), str) else number
    if _is_number(value):
        return int(value) if isinstance(value, int) else float(value)
    return _text(value if isinstance(value, str) else json.dumps(value))


def _text(text: str) -> str:
    return printable(shorten(text, _MAX_TEXT))
