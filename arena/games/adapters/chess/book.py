"""A book of openings: read whole, checked, and kept compressed in memory, so that its file is needed only once."""

import gc
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

import chess

from arena.games.adapters.chess.book_cache import BookCache
from arena.games.adapters.chess.book_files import BadLine, OpeningBatch, Written, is_pgn, read_batches
from arena.games.adapters.chess.opening import write_opening
from arena.text import printable, quoted, size

MAX_BYTES = 2**30
_BLOCK = 512
"""The openings that are compressed together. A full batch is a whole number of blocks."""
_COUNTERS = re.compile(r"(\d+)(?:\s+(\d+))?(?:[\s;,]|$)", re.ASCII)


class Book(NamedTuple):
    """Openings that are known to be legal and unfinished."""

    size: int
    hash: str
    chess960_line: int
    """The first line whose castling rights only Chess960 has, or 0."""
    blocks: list[bytes]

    def opening(self, number: int, chess960: bool) -> str:
        """One opening, counted from 0, as a round's option."""
        text = zlib.decompress(self.blocks[number // _BLOCK]).split(b"\n")[number % _BLOCK].decode()
        position, _, moves = text.rpartition("\0")
        start = _read_position(position, chess960)
        board = start.copy()
        return write_opening(start, [board.push_san(move) for move in moves.split()])


def read_book(path: Path, plies: int = 0) -> Book:
    """The book at `path`, with its games cut to `plies` if that is not 0. A ValueError says what is wrong with it."""
    name, collecting = printable(path.name), gc.isenabled()
    gc.disable()  # Millions of small tuples would keep it busy, and they form no cycles.
    try:
        if not os.path.isfile(path):
            raise ValueError(f"there is no file {printable(str(path))}. Give a book in EPD or PGN")
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"{name} is larger than {size(MAX_BYTES)}, the limit")
        cache = BookCache(path, f"{is_pgn(path)} {plies}")
        if kept := cache.read():
            return Book(*kept)
        book = _checked(read_batches(path, plies))
    except OSError as error:
        raise ValueError(f"{name} cannot be read: {error.strerror}") from None
    except BadLine as error:
        raise ValueError(f"{name}, line {error.line}: {error.problem}") from None
    finally:
        if collecting:
            gc.enable()
    if not book.size:
        raise ValueError(f"{name} has no openings")
    cache.write(book)
    return book


def _checked(batches: Iterable[OpeningBatch]) -> Book:
    # It imports numpy, which a book from the cache can do without.
    from arena.games.adapters.chess.screening import screen

    count, chess960_line, blocks, digest = 0, 0, [], blake2b(digest_size=16)
    for batch in batches:
        sure, chess960 = screen(batch.positions, batch.moves)
        for number in (~sure).nonzero()[0].tolist():
            chess960[number] = check_opening(batch.written(number))
        if chess960.any() and not chess960_line:
            chess960_line = batch.lines[int(chess960.argmax())]
        texts, end = batch.positions, "\0\n"
        if batch.moves:
            texts, end = list(map("\0".join, zip(texts, map(" ".join, batch.moves), strict=True))), "\n"
        for at in range(0, len(texts), _BLOCK):
            block = end.join([*texts[at : at + _BLOCK], ""]).encode()
            digest.update(block)
            packer = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
            blocks.append(packer.compress(block) + packer.flush())
        count += len(texts)
    return Book(count, digest.hexdigest(), chess960_line, blocks)


def check_opening(opening: Written) -> bool:
    """Raise BadLine unless a game can start from `opening`. Return whether it needs Chess960."""
    try:
        board = _read_position(opening.position, chess960=True)
    except ValueError:
        raise BadLine(opening.line, f"{quoted(opening.position)} is not a position in FEN or EPD") from None
    for problem in _problems(board):
        raise BadLine(opening.line, problem)
    needs_960 = board.has_chess960_castling_rights()
    board.chess960 = needs_960  # A standard book may write castling as e1g1.
    for ply, san in enumerate(opening.moves):
        try:
            move = board.parse_san(san)
        except ValueError:
            move = chess.Move.null()
        if not move:
            problem = f"{quoted(san)} is not one legal move for {chess.COLOR_NAMES[board.turn].title()}"
            raise BadLine(opening.line_of(ply), f"{problem} at move {board.fullmove_number}")
        board.push(move)
    if not any(board.legal_moves) or board.is_insufficient_material() or board.halfmove_clock >= 100:
        advice = ". To play only the start of each game, add plies=N" if opening.moves else ""
        raise BadLine(opening.line, f"the game is over already{advice}")
    return needs_960


def _problems(board: chess.Board) -> Iterator[str]:
    """What keeps engines from playing a position. One that merely cannot arise in a game is let through."""
    for side in board.occupied_co:
        if (side & board.kings).bit_count() != 1:
            yield "each side needs one king"
        if side.bit_count() > 16 or (side & board.pawns).bit_count() > 8:
            yield "a side has more than 16 pieces, or more than 8 pawns"
    if board.pawns & chess.BB_BACKRANKS:
        yield "a pawn stands on the first or the last rank"
    if board.castling_rights != board.clean_castling_rights():
        yield "the castling rights do not fit the kings and rooks"
    if board.status() & chess.STATUS_INVALID_EP_SQUARE:
        yield "no pawn has just passed the en passant square"
    if board.was_into_check():
        yield "the side that is not to move is in check"


def _read_position(text: str, chess960: bool) -> chess.Board:
    """A FEN, or a line of EPD. Of its operations, only the two counters are read."""
    pieces, turn, castling, passed, *more = text.split(maxsplit=4)
    rest = "".join(more)
    board = chess.Board(f"{pieces} {turn} {castling} {passed.rstrip(';,')}", chess960=chess960)
    if counters := _COUNTERS.match(rest):
        clock, number = counters.groups("1")
    else:
        found = dict(re.findall(r"\b(hmvc|fmvn) (\d+)", rest, re.ASCII))
        clock, number = found.get("hmvc", "0"), found.get("fmvn", "1")
    if len(clock) > 4 or len(number) > 4:
        raise ValueError("a counter is too large")
    board.halfmove_clock, board.fullmove_number = int(clock), max(1, int(number))
    return board
