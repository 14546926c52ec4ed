"""Stored games as PGN, with the comments and tags that fastchess and cutechess write."""

import re
from collections.abc import Iterable, Iterator, Sequence

from arena.errors import SettingError
from arena.games.engine_game import EngineGame, Notation
from arena.referee.limits import Limits
from arena.referee.record import Move, Record
from arena.store.reader import Results
from arena.text import printable

_WIDTH = 79
_FORFEITS = {"timeout": "time forfeit", "illegal": "illegal move", "crash": "abandoned"}
_SCORE = re.compile(r"[+-]?(?:M\d+|\d+\.\d+)/\d+")
_BRACKETS = str.maketrans("{}[]", "()()")


def render_pgn(results: Results, records: Iterable[Record]) -> Iterator[str]:
    game = results.game
    if not isinstance(game, EngineGame):
        raise SettingError(f"--format pgn is for Arena's chess, and these games are of {game.name}. Use csv or jsonl.")
    for record in records:
        notation = game.notation(record.options, [move.move for move in record.moves], record.termination)
        tags = _tags(results.metadata.name, record, notation, results.limits_of(record.id))
        head = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())
        yield f"{head}\n{_wrapped([*_movetext(record, notation), tags['Result']])}\n\n"


def _tags(event: str, record: Record, notation: Notation, limits: Sequence[Limits]) -> dict[str, str]:
    white, black = record.players
    forfeits = [seat.forfeit.reason for seat in record.players if seat.forfeit]
    # PGN has no result for a game that both lose.
    level = "*" if forfeits else "1/2-1/2"
    result = "1-0" if white.rank < black.rank else "0-1" if black.rank < white.rank else level
    tags = {"Event": event, "Site": "?", "Date": "????.??.??", "Round": str(record.round)}
    tags |= {"White": white.bot, "Black": black.bot, "Result": result, **notation.tags, "GameId": record.id}
    clocks = [str(own.budget or "-") for own in limits]
    tags |= (
        {"TimeControl": clocks[0]}
        if clocks[0] == clocks[1]
        else {"WhiteTimeControl": clocks[0], "BlackTimeControl": clocks[1]}
    )
    termination = _FORFEITS.get(forfeits[0], "rules infraction") if forfeits else notation.termination
    return tags | {"PlyCount": str(len(notation.book) + len(notation.played)), "Termination": termination}


def _movetext(record: Record, notation: Notation) -> Iterator[str]:
    comments = [*["book"] * len(notation.book), *map(_comment, record.moves)]
    sides = zip(("White", "Black"), record.players, strict=True)
    forfeits = [f"{side} forfeits: {seat.forfeit.reason}" for side, seat in sides if seat.forfeit]
    ending = ", ".join(forfeits) or record.termination
    if comments:
        comments[-1] += f", {ending}"
    else:
        yield f"{{{ending}}}"
    for ply, (san, comment) in enumerate(
        zip([*notation.book, *notation.played], comments, strict=True), notation.first_ply
    ):
        number = f"{ply // 2 + 1}. " if ply % 2 == 0 else f"{ply // 2 + 1}... " if ply == notation.first_ply else ""
        yield f"{number}{san}"
        yield f"{{{comment}}}"


def _comment(move: Move) -> str:
    """A bot's own words come after the time, where no reader takes them for `book` or for a command."""
    seconds = f"{move.ms / 1000:.3f}s"
    if _SCORE.fullmatch(move.comment):
        return f"{move.comment} {seconds}"
    return f"{seconds} {printable(move.comment).translate(_BRACKETS)}".rstrip()


def _wrapped(parts: list[str]) -> str:
    lines = [parts[0]]
    for part in parts[1:]:
        if len(lines[-1]) + len(part) < _WIDTH:
            lines[-1] += f" {part}"
        else:
            lines.append(part)
    return "\n".join(lines)


def _escaped(value: str) -> str:
    return printable(value).replace("\\", "\\\\").replace('"', '\\"')
