"""One opening as a round's options hold it: `startpos` or a FEN, and then perhaps `moves` in UCI's notation."""

from collections.abc import Sequence

import chess

START = "startpos"


def fen_of(board: chess.Board) -> str:
    """The FEN that engines expect. In Chess960 it names the file of each rook that may castle."""
    return board.fen(shredder=board.chess960)


def write_opening(board: chess.Board, moves: Sequence[chess.Move] = ()) -> str:
    start = START if board.fen() == chess.STARTING_FEN else fen_of(board)
    return f"{start} moves {' '.join(move.uci() for move in moves)}" if moves else start


def read_opening(text: str, chess960: bool) -> tuple[chess.Board, list[chess.Move]]:
    start, _, moves = text.partition(" moves ")
    board = chess.Board(chess.STARTING_FEN if start == START else start, chess960=chess960)
    return board, [chess.Move.from_uci(move) for move in moves.split()]
