"""Finds the openings that are surely good, thousands at a time.

python-chess would take minutes over a million of them. It stays the judge of every opening that is not passed here.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

import chess
import numpy as np
from numpy.typing import NDArray

from arena.games.adapters.chess.bitboards import (
    DIAGONAL,
    STRAIGHT,
    Flags,
    Squares,
    below,
    is_any,
    is_single,
    jump,
    only,
    shift,
    slide,
    step,
)

# The rows of a batch of positions. The side to move is `us`, and plays up the board. A queen is in two rows.
_US, _THEM, _PAWNS, _KNIGHTS, _DIAGONALS, _STRAIGHTS, _KINGS, _CASTLING, _PASSED = range(9)
_ROWS = {"P": (_PAWNS,), "N": (_KNIGHTS,), "B": (_DIAGONALS,), "R": (_STRAIGHTS,), "Q": (_DIAGONALS, _STRAIGHTS)}
_ROWS["K"] = (_KINGS,)
_RANK_1, _RANK_3, _RANK_6 = (np.uint64(chess.BB_RANKS[rank]) for rank in (0, 2, 5))
_AFTER_BOARD = re.compile(
    r"^(?:([wb]) (-|[KQA-H]{0,2}[kqa-h]{0,2}(?<! )) (-|[a-h][36])"
    r"(?:;?$| \d\d? \d{1,4}(?: .*|;.*)?$|;? (?![\s\d]|.*(?:hmvc \d{3}|fmvn \d{5})).*)|.*)",
    re.MULTILINE | re.ASCII,
)
_CELLS = {ord("1"): 1 << 7} | {
    ord(case(letter)): sum(1 << row for row in (side, *rows))
    for side, case in ((_US, str.upper), (_THEM, str.lower))
    for letter, rows in _ROWS.items()
}
_CELL_TABLE = bytes(_CELLS.get(byte, 0) for byte in range(256))
"""For a character of a board, a bit for each row that it is in. It is 0 for one that is no square."""
_SAN = re.compile(r"([NBRQK])?([a-h])?([1-8])?(x)?([a-h][1-8])(?:=?([NBRQ]))?[+#]?")
_SQUARES = {"": 0, "-": 0} | dict(zip(chess.SQUARE_NAMES, chess.BB_SQUARES, strict=True))
_CASTLINGS = {"O-O": (chess.BB_G1, chess.BB_H1, chess.BB_F1), "O-O-O": (chess.BB_C1, chess.BB_A1, chess.BB_D1)}
_CASTLINGS |= {san.replace("O", "0"): squares for san, squares in _CASTLINGS.items()}
_BIT_COUNTS = np.array([byte.bit_count() for byte in range(256)], np.uint8)
_MAX_QUIET_PLIES = 100


def screen(positions: Sequence[str], moves: Sequence[Sequence[str]]) -> tuple[Flags, Flags]:
    """Which openings are surely legal and unfinished, and which of those need Chess960."""
    if not any(moves):
        rows, _, sure, chess960 = _read_positions(positions)
        return sure & _can_go_on(rows), chess960
    numbers: dict[str, int] = {}
    index = np.array([numbers.setdefault(position, len(numbers)) for position in positions])
    rows, black, sure, chess960 = _read_positions(list(numbers))
    # The count towards fifty moves is not read, and only the usual castling is played.
    sure &= np.array([position.split()[4:5] == ["0"] for position in numbers]) & ~chess960
    rows = rows.take(index, axis=1)
    legal = _play(rows, black[index], moves)
    return sure[index] & legal & _can_go_on(rows), chess960[index]


def _read_positions(positions: Sequence[str]) -> tuple[Squares, Flags, Flags, Flags]:
    """The rows, whether Black is to move, whether the position is surely legal, and whether it needs Chess960."""
    parts = [position.partition(" ") for position in positions]
    # In most books, few lines differ after the board.
    numbers: dict[str, int] = {}
    index = np.array([numbers.setdefault(rest, len(numbers)) for _, _, rest in parts])
    turns, rights, passed = zip(*_AFTER_BOARD.findall("\n".join(numbers)), strict=True)
    turn = np.array(turns, "S1").view(np.uint8)[index]
    text = "\n".join([board for board, _, _ in parts]).encode()
    typed = np.frombuffer(text, np.uint8)
    is_digit = (typed > ord("0")) & (typed <= ord("8"))
    is_odd = (is_digit[1:] & is_digit[:-1]).any() or not typed.all()
    for run in range(2, 9):
        text = text.replace(b"%d" % run, b"1" * run)
    grid = np.array(text.split(b"\n"), "S72").view(np.uint8).reshape(-1, 8, 9)
    cells = np.frombuffer(grid[:, :, :8].tobytes().translate(_CELL_TABLE), np.uint8)
    sure = grid[:, :, 8].copy().view("S8")[:, 0] == b"///////"
    sure &= (np.packbits(cells).view(np.uint64) == np.uint64(chess.BB_ALL)) & (turn > 0) & (not is_odd)
    rows = np.zeros((9, len(positions)), np.uint64)
    for row in range(_CASTLING):
        rows[row] = np.packbits(cells & np.uint8(1 << row), bitorder="little").view(">u8")
    rows[_PASSED] = np.array([_SQUARES[name] for name in passed], np.uint64)[index]
    letters = np.array(rights, "S4")[index].view(np.uint8).reshape(-1, 4)
    chess960 = np.zeros_like(sure)
    for first_file in b"Aa":
        sure &= is_single(rows[_US] & rows[_KINGS]) & (_count(rows[_US]) <= 16) & ~is_any(rows[_PAWNS] & _RANK_1)
        sure &= _count(rows[_US] & rows[_PAWNS]) <= 8
        fits, unusual = _add_castling(rows, letters - np.uint8(first_file))
        sure &= fits
        chess960 |= unusual
        rows = _turned(rows)
    black = turn == ord("b")
    rows = np.where(black, _turned(rows), rows)
    square, occupied = rows[_PASSED], rows[_US] | rows[_THEM]
    sure &= square == (square & _RANK_6 & shift(rows[_THEM] & rows[_PAWNS], 8) & ~occupied & ~shift(occupied, -8))
    other = _turned(rows)
    return rows, black, sure & ~is_any(_attacked(other) & other[_US] & other[_KINGS]), chess960


def _add_castling(rows: Squares, letters: NDArray[np.uint8]) -> tuple[Flags, Flags]:
    """Add our rights, whose letters count from A. Return whether they fit, and whether only Chess960 has them."""
    king, rooks = rows[_US] & rows[_KINGS] & _RANK_1, rows[_US] & rows[_STRAIGHTS] & ~rows[_DIAGONALS] & _RANK_1
    fits, rights = np.ones(len(king), np.bool_), np.zeros_like(king)
    for letter in letters.T:
        if not (letter < 26).any():
            continue
        is_file, is_short, is_long = letter < 8, letter == ord("K") - ord("A"), letter == ord("Q") - ord("A")
        on_file = only(is_file, np.uint64(1) << (letter & 7).astype(np.uint64))
        rook = rooks & (on_file | only(is_short, ~below(king)) | only(is_long, below(king)))
        fits &= ~(is_file | is_short | is_long) | (is_single(rook) & is_any(king))
        rights |= rook
    for wing in (rights & below(king), rights & ~below(king)):
        fits &= is_single(wing) | ~is_any(wing)
    rows[_CASTLING] |= rights
    return fits, is_any(rights & ~np.uint64(chess.BB_CORNERS)) | (is_any(rights) & (king != np.uint64(chess.BB_E1)))


def _play(rows: Squares, black: Flags, moves: Sequence[Sequence[str]]) -> Flags:
    """Make each opening's moves on `rows`, and return whether they are surely legal."""
    numbers: dict[str, int] = {}
    lengths = np.array([len(own) for own in moves])
    played = np.array([numbers.setdefault(san, len(numbers)) for own in moves for san in own])
    table = np.array([_read_move(san, side) for san in numbers for side in (False, True)], np.uint64).T
    starts, sure, quiet = lengths.cumsum() - lengths, np.ones(len(moves), np.bool_), np.zeros_like(lengths)
    for ply in range(lengths.max()):
        live = (lengths > ply).nonzero()[0]
        before = np.ascontiguousarray(rows[:, live])
        move = np.ascontiguousarray(table[:, 2 * played[starts[live] + ply] + (black[live] ^ bool(ply % 2))])
        after, legal = _step(before, move)
        rows[:, live] = _turned(after)
        sure[live] &= legal
        quiet[live] = (quiet[live] + 1) * ((after[_PAWNS] == before[_PAWNS]) & (after[_THEM] == before[_THEM]))
    return sure & (quiet < _MAX_QUIET_PLIES)


@lru_cache(maxsize=8192)
def _read_move(san: str, black: bool) -> tuple[int, ...]:
    """The piece's letter, what it becomes, where it may come from, where it goes, and a castling rook's two squares."""
    if castling := _CASTLINGS.get(san.removesuffix("+")):
        return (0, ord("K"), chess.BB_E1, *castling)
    if not (found := _SAN.fullmatch(san)):
        return (0,) * 6
    piece, file, rank, _, square, promoted = found.groups("")
    origin = chess.BB_FILES[ord(file or square[0]) - ord("a")] if file or not piece else chess.BB_ALL
    origin &= chess.BB_RANKS[int(rank) - 1] if rank else chess.BB_ALL
    origin, target = (chess.flip_vertical(one) if black else one for one in (origin, _SQUARES[square]))
    if bool(promoted) != bool(not piece and target & chess.BB_RANK_8):
        return (0,) * 6
    return ord(piece or "P"), ord(promoted or piece or "P"), origin, target, 0, 0


def _step(rows: Squares, move: Squares) -> tuple[Squares, Flags]:
    """The rows after one move in each position, and whether just one piece can make it and it is legal."""
    piece, becomes, origin, target, rook_from, rook_to = move
    us, them, pawns, knights, diagonals, straights, kings, castling, passed = rows
    occupied, behind = us | them, shift(target, -8)
    diagonal, straight = slide(target, occupied, DIAGONAL) & diagonals, slide(target, occupied, STRAIGHT) & straights
    pushed = only(~is_any(target & occupied), behind | shift(behind & _RANK_3 & ~occupied, -8))
    sources = {
        "P": pawns & (pushed | step(target & (them | passed), -7, -9)),
        "N": knights & jump(target),
        "B": diagonal & ~straights,
        "R": straight & ~diagonals,
        "Q": (diagonal & straights) | (straight & diagonals),
        "K": kings & step(target, *STRAIGHT, *DIAGONAL),
    }
    path = target | rook_to | only(rook_from == np.uint64(chess.BB_A1), chess.BB_B1)
    source = only(is_any(rook_from & castling) & ~is_any(path & occupied), kings)
    for letter, squares in sources.items():
        source |= only(piece == ord(letter), squares)
    source &= us & origin
    is_pawn = piece == ord("P")
    after = rows & ~(source | target | rook_from | only(is_pawn, shift(target & passed, -8)))
    after[_US] |= target | rook_to
    after[_STRAIGHTS] |= rook_to
    for letter, own_rows in _ROWS.items():
        after[list(own_rows)] |= only(becomes == ord(letter), target)
    after[_CASTLING] &= ~only(is_any(source & kings), chess.BB_RANK_1)
    after[_PASSED] = only(is_pawn, behind & shift(source, 8))
    crossed = (after[_US] & after[_KINGS]) | rook_to | only(is_any(rook_to), source)
    return after, is_single(source) & ~is_any(target & us) & ~is_any(_attacked(after) & crossed)


def _can_go_on(rows: Squares) -> Flags:
    """Whether there is material to mate, and a step for the king or a move for a piece that cannot be pinned."""
    us, king, occupied = rows[_US], rows[_US] & rows[_KINGS], rows[_US] | rows[_THEM]
    attacked, free = _attacked(rows), us & ~slide(king, occupied, STRAIGHT + DIAGONAL)
    others = (shift(free & rows[_PAWNS], 8) & ~occupied) | (jump(free & rows[_KNIGHTS]) & ~us)
    moves = (step(king, *STRAIGHT, *DIAGONAL) & ~us & ~attacked) | only(~is_any(attacked & king), others)
    stuck = (~is_any(moves)).nonzero()[0]
    moves[stuck] = _parries(rows[:, stuck], free[stuck])
    return is_any(moves) & (is_any(rows[_PAWNS] | rows[_STRAIGHTS]) | (is_any(rows[_KNIGHTS]) & (_count(occupied) > 3)))


def _parries(rows: Squares, free: Squares) -> Squares:
    """Where one of the `free` pieces, other than a pawn or the king, can take or block the only piece that checks."""
    _, them, pawns, knights, diagonals, straights, _, _, _ = rows & rows[_THEM]
    king, occupied = rows[_US] & rows[_KINGS], rows[_US] | them
    line = (step(king, 7, 9) & pawns) | (jump(king) & knights)
    reach = jump(free & rows[_KNIGHTS])
    for directions, sliders, row in ((DIAGONAL, diagonals, _DIAGONALS), (STRAIGHT, straights, _STRAIGHTS)):
        reach |= slide(free & rows[row], occupied, directions)
        for direction in directions:
            ray = slide(king, occupied, (direction,))
            line |= only(is_any(ray & sliders), ray)
    return only(is_single(line & them), line & reach)


def _attacked(rows: Squares) -> Squares:
    """The squares that they attack, were our king not in the way."""
    _, them, pawns, knights, diagonals, straights, kings, _, _ = rows & rows[_THEM]
    occupied = them | (rows[_US] & ~rows[_KINGS])
    near = step(pawns, -7, -9) | jump(knights) | step(kings, *STRAIGHT, *DIAGONAL)
    return near | slide(diagonals, occupied, DIAGONAL) | slide(straights, occupied, STRAIGHT)


def _turned(rows: Squares) -> Squares:
    """The same positions from the other side."""
    return rows.view(rows.dtype.newbyteorder())[[_THEM, _US, *range(2, 9)]].astype(np.uint64)


def _count(squares: Squares) -> NDArray[np.uint8]:
    first, *others = _BIT_COUNTS[np.ascontiguousarray(squares).view(np.uint8)].reshape(-1, 8).T
    counts: NDArray[np.uint8] = sum(others, first)
    return counts
