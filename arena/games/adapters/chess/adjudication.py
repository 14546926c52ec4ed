"""Ends a game early, by the scores in the bots' comments or by its length.

A bot loses only by its own scores, and a draw needs the scores of both. So invented scores harm nobody else.
"""

import math
import re

import chess

from arena.games.options import Options

ADJUDICATED = "adjudicated"
_SCORE = re.compile(r"([+-]?)(?:M\d{1,6}|(\d{1,9}\.\d{1,2}))(?:/\d+)?(?:\s|$)", re.ASCII)


def read_score(comment: str) -> float | None:
    """The centipawns in a comment such as `+0.31/12` or `-M5/20`. A mate is infinite."""
    if not (found := _SCORE.match(comment)):
        return None
    amount = round(100 * float(found[2])) if found[2] else math.inf
    return -amount if found[1] == "-" else amount


class Adjudicator:
    """Counts the moves in a row that meet the options `resign`, `draw` and `maxmoves`."""

    def __init__(self, options: Options) -> None:
        self._resign = _numbers(options["resign"])
        self._draw = _numbers(options["draw"])
        self._max_plies = 2 * options["maxmoves"]
        self._plies = self._level = 0
        self._losing = [0, 0]
        self._winning = [0, 0]

    def judge(self, seat: int, comment: str, board: chess.Board) -> tuple[str, int | None]:
        """After a move of `seat` has led to `board`: why the game ends, if it does, and who wins."""
        self._plies += 1
        score = read_score(comment) if self._resign or self._draw else None
        if self._resign and self._resigns(seat, score):
            return f"{ADJUDICATED} loss by score", 1 - seat
        if self._draw and self._is_drawn(score, board):
            return f"{ADJUDICATED} draw by score", None
        return f"{ADJUDICATED} draw by length" if self._plies == self._max_plies else "", None

    def _resigns(self, seat: int, score: float | None) -> bool:
        least, moves = self._resign["score"], self._resign["movecount"]
        self._losing[seat] = self._losing[seat] + 1 if score is not None and score < 0 and score <= -least else 0
        self._winning[seat] = self._winning[seat] + 1 if score is not None and score >= least else 0
        return self._losing[seat] >= moves and (not self._resign["twosided"] or self._winning[1 - seat] >= moves)

    def _is_drawn(self, score: float | None, board: chess.Board) -> bool:
        if not board.halfmove_clock:
            self._level = 0
        self._level = self._level + 1 if score is not None and abs(score) <= self._draw["score"] else 0
        return board.fullmove_number > self._draw["movenumber"] and self._level >= 2 * self._draw["movecount"]


def _numbers(setting: str) -> dict[str, int]:
    """The values in a setting such as `movecount=3 score=400 twosided=false`. There are none in `off`."""
    pairs = re.findall(r"(\w+)=(\w+)", setting)
    return {key: int(value) if value.isdigit() else value == "true" for key, value in pairs}
