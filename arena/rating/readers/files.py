"""Reads files of results into a tally, detecting the format of each from its contents."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import BinaryIO

from arena.decoding import text_stream
from arena.errors import SettingError
from arena.rating.readers.csv_columns import EXPECTED
from arena.rating.readers.csv_games import find_headings, read_csv
from arena.rating.readers.jsonl import read_jsonl
from arena.rating.readers.lines import BrokenRecord, Lines, ParsedGame, Skipped, numbered_lines
from arena.rating.readers.pgn import read_pgn
from arena.rating.tally import Tally
from arena.text import quoted

MAX_GAMES = 10_000_000
_PGN_TAG = re.compile(r"\[\s*[A-Za-z]")
_JSON_KEY = re.compile(r"""["“”'’]\s*:""")
_CSV_ROW = re.compile(r"[^{\[\]#/][^,;\t|]*+[,;\t|]")
_MAX_LINES_TO_DETECT_FORMAT = 100


def read_results(files: Iterable[tuple[BinaryIO, str]]) -> tuple[Tally, list[str]]:
    """The games of all the files, and warnings of what was skipped or looks wrong. Each has a name, for messages."""
    tally, read = Tally(), 0
    reports: list[tuple[str, int, list[str]]] = []
    for binary, name in files:
        skipped, before = Counter[Skipped](), len(tally)
        try:
            for game in _parse_games(numbered_lines(text_stream(binary)), name):
                if (read := read + 1) > MAX_GAMES:
                    what = f"{name} and the files before it have" if reports else f"{name} has"
                    raise SettingError(f"{what} more than {MAX_GAMES:,} games, which is the most that Arena rates")
                if isinstance(game, Skipped):
                    skipped[game] += 1
                else:
                    tally.add(game)
        except BrokenRecord as broken:
            raise SettingError(f"{name}:{broken.line}: {broken}") from None
        except OSError as error:
            raise SettingError(f"cannot read {name}: {error.strerror}") from None
        reports.append((name, len(tally) - before, _describe(skipped)))

    warnings = []
    for name, games, skips in reports:
        if not games:
            warnings.append("; ".join([f"{name} has no game to rate", *skips]))
        else:
            warnings += [f"{name}: {skip}" if len(reports) > 1 else skip for skip in skips]
    if not len(tally):
        raise SettingError("\n".join(warnings))
    return tally, [*warnings, *islice(_similar_names(tally), 10)]


def _describe(skipped: Counter[Skipped]) -> list[str]:
    return [
        f"skipped {skipped[why]:,} {why.value.format(games='game' if skipped[why] == 1 else 'games')}"
        for why in Skipped
        if skipped[why]
    ]


def _parse_games(lines: Lines, name: str) -> Iterator[ParsedGame]:
    first_lines: list[tuple[int, str]] = []
    is_pgn = name.lower().endswith(".pgn")
    for number, whole in islice(lines, _MAX_LINES_TO_DETECT_FORMAT):
        first_lines.append((number, line := whole.strip()))
        if _PGN_TAG.match(line) or (line[0] in '{["“' and _JSON_KEY.search(line)):
            is_pgn = bool(_PGN_TAG.match(line))
            break
        if headings := find_headings(number, whole):
            return read_csv(headings, lines)
    else:
        rows = [(number, line) for number, line in first_lines if _CSV_ROW.match(line) or name.lower().endswith(".csv")]
        if rows and not is_pgn:
            number, line = rows[0]
            raise BrokenRecord(number, f"{quoted(line)} is not the headings of a CSV file of games; give {EXPECTED}")
    stripped = ((number, line.strip()) for number, line in lines)
    return (read_pgn if is_pgn else read_jsonl)(chain(first_lines, stripped))


def _similar_names(tally: Tally) -> Iterator[str]:
    spellings: dict[str, str] = {}
    for bot in sorted(tally.totals):
        first = spellings.setdefault(unicodedata.normalize("NFKC", bot).casefold().rstrip(".,;"), bot)
        if first != bot:
            yield f"{quoted(first)} and {quoted(bot)} are rated as two bots; if they are one, spell them the same"
