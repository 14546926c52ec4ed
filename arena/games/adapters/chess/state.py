"""The rules of chess: one game in progress."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache, partial

import chess

from arena.games.adapters.chess.adjudication import Adjudicator
from arena.games.adapters.chess.opening import fen_of, read_opening
from arena.games.engine_game import LazyLines
from arena.games.interface import CommentedState
from arena.games.options import Options

CHECKMATE = "checkmate"
_LINES = [
    chess.BB_RANK_ATTACKS[square][0] | chess.BB_FILE_ATTACKS[square][0] | chess.BB_DIAG_ATTACKS[square][0]
    for square in chess.SQUARES
]
_read_uci = lru_cache(maxsize=4096)(chess.Move.from_uci)


class _LegalMoves(LazyLines):
    """The moves of a position that has some. One is checked without listing the rest."""

    def __init__(self, board: chess.Board) -> None:
        self._board = board

    @cached_property
    def _items(self) -> list[str]:
        return sorted(move.uci() for move in self._board.legal_moves)

    def __bool__(self) -> bool:
        return True

    def __contains__(self, word: object) -> bool:
        board = self._board
        try:
            move = _read_uci(str(word))
        except ValueError:
            return False
        # python-chess takes both ways to write castling, in both kinds of chess.
        if board.kings & chess.BB_SQUARES[move.from_square] and board.is_castling(move):
            return move in board.generate_castling_moves()
        if not board.is_pseudo_legal(move):
            return False
        # Most moves are of a piece that cannot be pinned, when there is no check.
        king = (board.kings & board.occupied_co[board.turn]).bit_length() - 1
        is_plain = move.from_square != king and move.to_square != board.ep_square
        if is_plain and not (_LINES[king] >> move.from_square & 1 or board.attackers_mask(not board.turn, king)):
            return True
        return not board.is_into_check(move)


class ChessState(CommentedState):
    """White is seat 0. `board` is replaced at each move and never changed, and has no history."""

    def __init__(self, options: Options) -> None:
        super().__init__(2)
        self.board, book = read_opening(options["openings"], options["chess960"])
        self.before = self.board
        self.last_move: chess.Move | None = None
        self.events.append(f"initial {fen_of(self.board)}")
        self._adjudicator = Adjudicator(options)
        self._comment = ""
        self._seen: dict[tuple[int | None, ...], int] = {}
        self._repeats = self._count_position()
        for move in book:
            self._push(move)
            self.events.append(f"book {move.uci()}")

    @property
    def mover(self) -> int:
        return 0 if self.board.turn else 1

    def to_move(self) -> Sequence[int]:
        return () if self.termination else (self.mover,)

    def legal(self, seat: int) -> Sequence[str]:
        return () if self.termination else _LegalMoves(self.board)

    def view(self, seat: int) -> Sequence[str]:
        return LazyLines(partial(_view, self.board))

    def read_comments(self, comments: Mapping[int, str]) -> None:
        self._comment = comments[self.mover]

    def apply(self, moves: Mapping[int, str]) -> None:
        seat, comment, self._comment = self.mover, self._comment, ""
        self._push(_read_uci(moves[seat]))
        self.events.append(f"played {seat} {moves[seat]}")
        ending, winner = self._ending_by_rule(), None
        if ending == CHECKMATE:
            winner = seat
        elif not ending:
            ending, winner = self._adjudicator.judge(seat, comment, self.board)
        if ending:
            self.termination = ending
            self.scores = [0.5, 0.5] if winner is None else [1 - winner, winner]

    def _push(self, move: chess.Move) -> None:
        self.before, self.last_move = self.board, move
        self.board = board = self.board.copy(stack=False)
        board.push(move)
        if not board.halfmove_clock:
            self._seen.clear()
        self._repeats = self._count_position()

    def _count_position(self) -> int:
        board = self.board
        passed = board.ep_square if board.ep_square and board.has_legal_en_passant() else None
        pieces = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
        key = (*pieces, board.occupied_co[chess.WHITE], board.turn, board.castling_rights, passed)
        self._seen[key] = count = self._seen.get(key, 0) + 1
        return count

    def _ending_by_rule(self) -> str:
        board = self.board
        if not _has_free_pawn(board) and not any(board.generate_legal_moves()):
            return CHECKMATE if board.is_check() else "stalemate"
        if not (board.pawns or board.rooks or board.queens) and board.is_insufficient_material():
            return "insufficient material"
        if board.halfmove_clock >= 100:
            return "fifty moves"
        return "threefold repetition" if self._repeats >= 3 else ""


def _has_free_pawn(board: chess.Board) -> bool:
    """Whether the side to move is not in check, and can push a pawn that is on no line with its king."""
    us = board.occupied_co[board.turn]
    king = (board.kings & us).bit_length() - 1
    pawns = board.pawns & us & ~_LINES[king]
    ahead = pawns << 8 if board.turn else pawns >> 8
    return bool(ahead & ~board.occupied) and not board.attackers_mask(not board.turn, king)


def _view(board: chess.Board) -> list[str]:
    return [f"fen {fen_of(board)}"]
