"""Reads a file of results into a tally, detecting its format from the contents."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import BinaryIO

from arena.decoding import text_stream
from arena.errors import SettingError
from arena.rating.readers.jsonl import read_jsonl
from arena.rating.readers.lines import BrokenRecord, Lines, ParsedGame, Skipped, numbered_lines
from arena.rating.readers.pgn import read_pgn
from arena.rating.tally import Tally
from arena.text import quoted

MAX_GAMES = 10_000_000
_PGN_TAG = re.compile(r"\[\s*[A-Za-z]")
_JSON_KEY = re.compile(r"""["“”'’]\s*:""")
_MAX_LINES_TO_DETECT_FORMAT = 100


def read_results(binary: BinaryIO, name: str) -> tuple[Tally, list[str]]:
    """The file's games, and warnings of what was skipped or looks wrong. `name` is for messages."""
    tally, skipped = Tally(), Counter[Skipped]()
    try:
        for count, game in enumerate(_parse_games(numbered_lines(text_stream(binary)), name), start=1):
            if count > MAX_GAMES:
                raise SettingError(f"{name} has more than {MAX_GAMES:,} games, which is the most that Arena rates")
            if isinstance(game, Skipped):
                skipped[game] += 1
            else:
                tally.add(game)
    except BrokenRecord as broken:
        raise SettingError(f"{name}:{broken.line}: {broken}") from None
    warnings = [
        f"skipped {skipped[why]:,} {why.value.format(games='game' if skipped[why] == 1 else 'games')}"
        for why in Skipped
        if skipped[why]
    ]
    if not len(tally):
        raise SettingError("; ".join([f"{name} has no game to rate", *warnings]))
    return tally, [*warnings, *islice(_similar_names(tally), 10)]


def _parse_games(lines: Lines, name: str) -> Iterator[ParsedGame]:
    first_lines = []
    is_pgn = name.lower().endswith(".pgn")
    for number, line in islice(lines, _MAX_LINES_TO_DETECT_FORMAT):
        first_lines.append((number, line))
        if _PGN_TAG.match(line) or (line[0] in '{["“' and _JSON_KEY.search(line)):
            is_pgn = bool(_PGN_TAG.match(line))
            break
    return (read_pgn if is_pgn else read_jsonl)(chain(first_lines, lines))


def _similar_names(tally: Tally) -> Iterator[str]:
    spellings: dict[str, str] = {}
    for bot in sorted(tally.totals):
        first = spellings.setdefault(unicodedata.normalize("NFKC", bot).casefold().rstrip(".,;"), bot)
        if first != bot:
            yield f"{quoted(first)} and {quoted(bot)} are rated as two bots; if they are one, spell them the same"
