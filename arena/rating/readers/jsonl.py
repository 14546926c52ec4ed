"""Reads game records in JSON: one a line, or spread over lines, or in a list."""

import json
import re
from collections.abc import Iterator
from typing import Any

from arena.rating.readers.lines import MAX_RECORD, BrokenRecord, Lines, ParsedGame, Skipped, check_size, clean_name
from arena.rating.readers.players import EMPTY_VALUES, MAX_NUMBER, MAX_SEATS, ListedPlayer, forfeit_reason, game_of
from arena.text import quoted

_EXAMPLE = '{"players": [{"bot": "a", "rank": 1}, {"bot": "b", "rank": 2}]}'
# The closing quote is optional, so that no search starts again inside a string that never closes.
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
# Curly quotes, special spaces and trailing commas. Strings in straight quotes are matched only to be left alone.
_TYPING_MISTAKES = re.compile(rf'({_STRING.pattern})|[“”„]([^“”„"]*+)[“”"]|[\xa0\u202f\ufeff]|,(?=\s*+[\]}}])')
_OWN_KEYS = {"id", "round", "options"}
"""The keys that mark one of Arena's own records, whose players are in seat order."""
_DECODER = json.JSONDecoder(strict=False)


def read_jsonl(lines: Lines) -> Iterator[ParsedGame]:
    for number, line in lines:
        if line in ("[", "]", "],") or line.startswith(("#", "//", "```")):
            continue
        for record in _records(number, line, lines):
            yield _parse_game(number, record)


def _records(number: int, line: str, lines: Lines) -> list[Any]:
    """The values that begin on this line, taking more lines if they need them."""
    try:
        value = _DECODER.decode(line)
    except (ValueError, RecursionError):
        value = _parse_leniently(number, _join_lines(number, line, lines))
    return value if isinstance(value, list) and all(isinstance(record, dict) for record in value) else [value]


def _join_lines(number: int, line: str, lines: Lines) -> str:
    """The text up to the line that closes every bracket, with each line in its place."""
    parts, size, depth, last = [line], len(line), _depth(line), number
    while depth > 0 and (following := next(lines, None)):
        at, line = following
        # With no comma or bracket before it, this is the next record, and the one before it was cut short.
        if line[0] == "{" and not parts[-1].endswith((",", "[", ":")):
            break
        size += at - last + len(line)
        check_size(number, size, MAX_RECORD)
        parts.append("\n" * (at - last) + line)
        depth, last = depth + _depth(line), at
    return "".join(parts)


def _depth(line: str) -> int:
    bare = _STRING.sub("", line)
    return bare.count("{") + bare.count("[") - bare.count("}") - bare.count("]")


def _parse_leniently(number: int, text: str) -> Any:
    text = _TYPING_MISTAKES.sub(lambda found: found[1] or (" " if found[2] is None else f'"{found[2]}"'), text)
    try:
        return _DECODER.decode(text.rstrip(", "))
    except json.JSONDecodeError as error:
        where = f"column {error.colno}" if error.lineno == 1 else f"line {number + error.lineno - 1}"
        problem = f"{error.msg.removesuffix(' at')} at {where}"
    except RecursionError:
        problem = "it is nested too deeply"
    except ValueError:
        problem = "a number is too long"
    raise BrokenRecord(number, f"this is not valid JSON ({problem}); a game is a line like {_EXAMPLE}")


def _parse_game(number: int, record: Any) -> ParsedGame:
    fields = _fields(number, record, "a game")
    listed = fields.get("players")
    if not isinstance(listed, list) or not 2 <= len(listed) <= MAX_SEATS:
        raise BrokenRecord(number, f'a game needs a list of 2 to {MAX_SEATS} "players", as in {_EXAMPLE}')
    players = [_player(number, player) for player in listed]
    if fields.get("void"):
        return Skipped.UNFINISHED
    options = fields.get("options")
    start_hash = hash(json.dumps(options, sort_keys=True)) if options else 0
    return game_of(number, players, start_hash, _moves_hash(number, fields.get("moves")), fields.keys() >= _OWN_KEYS)


def _fields(number: int, value: Any, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BrokenRecord(number, f"{what} must be a JSON object, not {_shown(value)}; a game is like {_EXAMPLE}")
    fields = {key.strip().lower(): field for key, field in value.items()}
    if len(fields) < len(value):
        raise BrokenRecord(number, f"{what} has one key twice, in two spellings; remove one")
    return fields


def _player(number: int, value: Any) -> ListedPlayer:
    fields = _fields(number, value, "a player")
    written = fields.get("bot")
    if type(written) not in (str, int) or not (bot := clean_name(number, str(written))):
        raise BrokenRecord(number, f'each player needs a name in quotes as its "bot", as in {_EXAMPLE}')
    if "rank" not in fields:
        raise BrokenRecord(number, f'{quoted(bot)} has no "rank"; give 1 for first place, 2 for second')
    rank = _number(number, fields["rank"], "rank")
    if rank is not None and rank < 0:
        raise BrokenRecord(number, f'the "rank" of {quoted(bot)} is below 0; give 1 for first place, 2 for second')
    score = _number(number, fields.get("score"), "score")
    return ListedPlayer(
        bot, rank, score, _forfeit_reason(number, fields.get("forfeit")), _number(number, fields.get("seat"), "seat")
    )


def _number(number: int, value: Any, key: str) -> float | None:
    if value is None or (isinstance(value, str) and value.strip().lower() in EMPTY_VALUES):
        return None
    try:
        if not isinstance(value, bool) and abs(parsed := float(value)) <= MAX_NUMBER:
            return parsed
    except (ValueError, TypeError, OverflowError):
        pass
    raise BrokenRecord(number, f'a "{key}" must be a plain number of at most 15 digits, not {_shown(value)}')


def _forfeit_reason(number: int, forfeit: Any) -> str | None:
    if not forfeit:
        return None
    if isinstance(forfeit, dict):
        forfeit = _fields(number, forfeit, "a forfeit").get("reason") or True
    return forfeit_reason(forfeit) if isinstance(forfeit, str) else "unknown"


def _moves_hash(number: int, moves: Any) -> int | None:
    """A hash of the moves alone, since their times and comments differ between repeats."""
    if not moves or (isinstance(moves, str) and moves.strip().lower() in EMPTY_VALUES):
        return None
    words = [
        (move["move"] if "move" in move else _fields(number, move, "a move").get("move"))
        if isinstance(move, dict)
        else move
        for move in (moves if isinstance(moves, list) else [moves])
    ]
    return None if None in words else hash("\n".join(map(str, words)))


def _shown(value: Any) -> str:
    return "a list" if isinstance(value, list) else "an object" if isinstance(value, dict) else quoted(str(value))
