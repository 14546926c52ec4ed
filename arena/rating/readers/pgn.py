"""Reads PGN for who played, who won and with what moves. It knows no chess."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from arena.rating.readers.lines import MAX_RECORD, BrokenRecord, Lines, ParsedGame, Skipped, check_size, clean_name
from arena.rating.result import Result
from arena.text import quoted

_RANKS = {"1-0": (1, 2), "0-1": (2, 1), "1/2-1/2": (1, 1), "½-½": (1, 1), "0.5-0.5": (1, 1), "1/2": (1, 1)}
_UNKNOWN = ("*", "?", "")
_ENDINGS = {*_RANKS, "*"}
_FORFEITS = {
    "time forfeit": "timeout",
    "illegal move": "illegal",
    "rules infraction": "illegal",
    "abandoned": "crash",
    "stalled connection": "crash",
}
_USED_TAGS = {"event", "white", "black", "result", "termination", "fen", "variant"}

_TAG = re.compile(r'\[\s*+([\w-]++)\s*+"((?:[^"\\]|\\.)*+)"\s*+\]')
# Curly or single quotes, none at all, or a quote or backslash that was not escaped.
_LOOSE_TAG = re.compile(r"""\[\s*+([\w-]++)\s*+(?:["“”„'‘’](.*?)["“”'‘’]\s*+|([^"“”\]]*+))\]""")
_ESCAPE = re.compile(r'\\(["\\])')
# Not `*+`, which before Python 3.11.5 keeps the part of a last repeat that failed. The bound keeps memory flat.
_MOVETEXT = re.compile(r"(?:[^{;\[]++|\{[^}]*+\}){0,1000}")
_COMMENT = re.compile(r"\{[^}]*+\}")
_ANNOTATION = re.compile(r"(?<![\w.-])\d++\s*+[.…]++(?!5-)|\$\d++|[!?…]++|\.\.++")
_BOOK = re.compile(r"\{\s*+book\s*+[,}]", re.IGNORECASE)
_DASH = re.compile("[‐‑–—−]")


@dataclass(slots=True)
class _PgnGame:
    """The text of one game, as far as it has been read. It begins on `line`."""

    line: int
    tags: dict[str, tuple[int, str]] = field(default_factory=dict)
    """The line and the value of each tag, by its name in lower case."""
    movetext: list[str] = field(default_factory=list)
    size: int = 0

    def tag(self, name: str) -> str:
        return self.tags[name][1] if name in self.tags else ""


def read_pgn(lines: Lines) -> Iterator[ParsedGame]:
    game: _PgnGame | None = None
    for number, name, text in _tags_and_movetext(lines):
        if game is None or (name and (game.movetext or name in game.tags)):
            if game:
                yield _parse_game(game)
            game = _PgnGame(number)
        if name in _USED_TAGS:
            game.tags[name] = (number, _ESCAPE.sub(r"\1", text).strip())
        # A comment among the tags, or before them, does not end them.
        elif not name and (game.movetext or _COMMENT.sub("", text).strip()):
            game.movetext.append(text)
        game.size += len(name) + len(text)
        check_size(game.line, game.size, MAX_RECORD)
    if game and (game.tags or game.movetext):
        yield _parse_game(game)


def _tags_and_movetext(lines: Lines) -> Iterator[tuple[int, str, str]]:
    """Each tag as its line, name and value, and each stretch of moves and comments with an empty name."""
    for number, line in lines:
        at = len(line) if line[0] == "%" else 0
        while at < len(line) and line[at] != ";":
            if line[at] == "[":
                tag = _TAG.match(line, at) or _LOOSE_TAG.match(line, at)
                if tag is None:
                    shown = quoted(line[at : at + 100])
                    raise BrokenRecord(number, f'cannot read the tag {shown}; a tag is written like [White "name"]')
                yield number, tag[1].lower(), tag[tag.lastindex or 0]
                at = tag.end()
            elif (text := _MOVETEXT.match(line, at)) and text[0]:
                yield number, "", text[0].replace("\ufeff", "")
                at = text.end()
            else:
                number, comment, line = _long_comment(number, line[at:], lines)
                if _BOOK.match(comment):
                    yield number, "", "{book}"
                at = 0


def _long_comment(opened: int, start: str, lines: Lines) -> tuple[int, str, str]:
    """Skip to the end of a comment that runs over lines. Give that line's number, the comment's start, and the rest."""
    for number, line in lines:
        if line[0] == "[" and (tag := _TAG.match(line)) and tag[1].lower() in _USED_TAGS:
            break
        start = f"{start} {line}"[:100]
        if "}" in line:
            return number, start, line.partition("}")[2]
    raise BrokenRecord(opened, 'a comment opens with "{" and never closes; add the "}"')


def _parse_game(game: _PgnGame) -> ParsedGame:
    movetext = " ".join(game.movetext)
    moves = _moves(movetext)
    ending = moves.pop() if moves and moves[-1] in _ENDINGS else ""
    if not _ENDINGS.isdisjoint(moves):
        raise BrokenRecord(
            game.line, "the game that begins here goes on after its result; are the next one's tags lost?"
        )
    ranks, termination = _ranks(game, ending), " ".join(game.tag("termination").lower().split())
    if termination == "unterminated":
        return Skipped.UNFINISHED
    if isinstance(ranks, Skipped):
        return ranks
    white, black = (clean_name(*game.tags.get(side, (game.line, ""))) for side in ("white", "black"))
    if white in _UNKNOWN or black in _UNKNOWN:
        return Skipped.UNNAMED
    if white == black:
        return Skipped.SELF_PLAY
    reason = _FORFEITS.get(termination) if ranks != (1, 1) else None
    # Moves from an opening book were dealt to the engines, so they are part of the start.
    book = _moves(movetext[: max((found.start() for found in _BOOK.finditer(movetext)), default=0)])
    return Result(
        id=str(game.line),
        round=1,
        bots=(white, black),
        ranks=ranks,
        forfeits=tuple(reason if rank == 2 else None for rank in ranks) if reason else None,
        start_hash=hash((game.tag("variant").lower(), *game.tag("fen").split(), *book)),
        moves_hash=hash(tuple(moves)) if moves else None,
    )


def result_ranks(written: str) -> tuple[int, int] | None:
    """The ranks for a result such as 1-0, or None if it is no result."""
    return _RANKS.get(_DASH.sub("-", "".join(written.split())))


def _ranks(game: _PgnGame, ending: str) -> tuple[int, int] | Skipped:
    """The ranks, from the Result tag or else the last word of the moves."""
    if game.tag("result").strip() in _UNKNOWN:
        return _RANKS.get(ending, Skipped.UNFINISHED)
    ranks = result_ranks(game.tag("result"))
    if ranks is None:
        return Skipped.NO_RESULT
    return ranks if _RANKS.get(ending, ranks) == ranks else Skipped.TWO_RESULTS


def _moves(movetext: str) -> list[str]:
    """The words of the main line, without numbers, comments, marks and variations."""
    text = _COMMENT.sub(" ", movetext)
    if not text.isascii():
        text = _DASH.sub("-", text)
    if "(" in text:
        text = _main_line(text)
    return _ANNOTATION.sub(" ", text).split()


def _main_line(text: str) -> str:
    depth = 0
    kept = []
    for part in re.split(r"([()])", text):
        if part in ("(", ")"):
            depth = max(0, depth + (1 if part == "(" else -1))
        elif not depth:
            kept.append(part)
    return " ".join(kept)
