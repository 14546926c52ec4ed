"""The chess board, drawn from a FEN."""

from collections.abc import Iterator, Mapping

from arena.games.scene import Scene

_FILES = "abcdefgh"
_SIGNS = dict(zip("kqrbnp", "♚♛♜♝♞♟", strict=True))
_SPELLED_OUT = str.maketrans({"/": ""} | {str(count): "." * count for count in range(1, 9)})
_PROMOTIONS = {"q": "Queen", "r": "Rook", "b": "Bishop", "n": "Knight"}


def chess_scene(
    fen: str,
    viewer: int | None,
    *,
    last: str | None = None,
    moves: Mapping[str, str] | None = None,
    white: int = 0,
    check: bool = False,
) -> Scene:
    """The position `fen`, with the viewer's side at the bottom. `white` is the seat that has the white pieces.

    `last` is the last move by its squares, as in `e2e4` or `e7e8q`. `moves` maps each move that the viewer may play
    now to its squares, written likewise. `check` marks the king of the side to move.
    """
    placement, turn = fen.split()[:2]
    flipped = viewer is not None and viewer != white
    files, ranks = (_FILES[::-1], "12345678") if flipped else (_FILES, "87654321")

    def point(square: str) -> tuple[int, int]:
        return files.index(square[0]), ranks.index(square[1])

    scene = Scene(8, 8, grid="checks", background="wood", columns=files, rows=ranks)
    scene.side(white, "White", "white")
    scene.side(1 - white, "Black", "black")
    for square in (last[:2], last[2:4]) if last else ():
        if square[0] in files:
            scene.square(*point(square), "highlight")
    for x, y, piece in _pieces(placement[::-1] if flipped else placement):
        if check and piece == ("K" if turn == "w" else "k"):
            scene.circle(x, y, "red", size=0.96)
        scene.text(x, y, _SIGNS[piece.lower()], "white" if piece.isupper() else "black", size=0.9)
    for move, squares in sorted((moves or {}).items(), key=lambda pair: "qrbn".find(pair[1][4:])):
        scene.click(move, point(squares[:2]), point(squares[2:4]), label=_PROMOTIONS.get(squares[4:], ""))
    return scene


def _pieces(placement: str) -> Iterator[tuple[int, int, str]]:
    cells = placement.translate(_SPELLED_OUT)
    return ((at % 8, at // 8, piece) for at, piece in enumerate(cells) if piece != ".")
