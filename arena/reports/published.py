"""The data inside a report that is one file: writing it safely, and reading back the replays that it published."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TypeAlias

_MAX_PAGE_BYTES = 20_000_000
_REPLAYS = re.compile(rb'<script type="application/json" id="data">[^<]*?"replays":(\[[^<]*)\}</script>')


class EmbeddedReplay(NamedTuple):
    """One replay of a page. It stays `text`, since as Python objects it would take many times the memory."""

    text: str
    stamp: str
    unchecked: int
    """How many of its first moves were beyond the solver's budget."""


Published: TypeAlias = dict[str, EmbeddedReplay]
"""The replays of an earlier page, by their games' ids."""


def embedded_json(data: object) -> str:
    """JSON in ASCII with no `<`, so that no text in it can end the script element that holds it."""
    return json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")


def read_published(page: Path) -> Published:
    """The replays in `page`. One that is missing, or is not a report, has none."""
    try:
        if not page.is_file():
            return {}
        with page.open("rb") as file:
            found = _REPLAYS.search(file.read(_MAX_PAGE_BYTES))
        return dict(_replays(found[1].decode("ascii"))) if found else {}
    except (OSError, ValueError, LookupError, TypeError, OverflowError, RecursionError):
        return {}


def _replays(array: str) -> Iterator[tuple[str, EmbeddedReplay]]:
    """Each replay in the text of a JSON array, with its id."""
    decoder, start = json.JSONDecoder(parse_constant=int), 1
    while start < len(array) - 1:
        data, end = decoder.raw_decode(array, start)
        yield data["id"], EmbeddedReplay(array[start:end], data.get("stamp", ""), int(data.get("unchecked", 0)))
        start = end + 1
