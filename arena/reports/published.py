"""The data inside a report that is one file: writing it safely, and reading back the replays that it published."""

import json
import re
from pathlib import Path
from typing import Any, TypeAlias

Published: TypeAlias = dict[str, dict[str, Any]]
"""The replays of an earlier page, by their games' ids."""

_MAX_PAGE_BYTES = 20_000_000
_DATA = re.compile(rb'<script type="application/json" id="data">([^<]*)</script>')


def embedded_json(data: object) -> str:
    """JSON in ASCII with no `<`, so that no text in it can end the script element that holds it."""
    return json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")


def read_published(page: Path) -> Published:
    """The replays in `page`. One that is missing, or is not a report, has none."""
    try:
        if not page.is_file():
            return {}
        with page.open("rb") as file:
            found = _DATA.search(file.read(_MAX_PAGE_BYTES))
        replays = json.loads(found[1], parse_constant=int)["replays"] if found else ()
        return {replay["id"]: replay for replay in replays}
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return {}
