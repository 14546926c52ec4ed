"""Chess as a Game."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from types import MappingProxyType

import chess

from arena.games import Chance, Options, WholeNumber
from arena.games.adapters.chess.adjudication import ADJUDICATED
from arena.games.adapters.chess.opening import START, fen_of, read_opening
from arena.games.adapters.chess.options import BookSetting, Openings, Part, Rule, Switch
from arena.games.adapters.chess.state import ChessState
from arena.games.boards.chess import chess_scene
from arena.games.engine_game import EngineGame, Notation
from arena.games.scene import Scene
from arena.text import printable, quoted

_SIDES = ("White", "Black")
_MOVES = Part(1, range(1, 10_001))
_CENTIPAWNS = Part(None, range(100_001))


class Chess(EngineGame):
    name = "chess"
    summary = "Chess and Chess960, for UCI engines and for bots."
    rules = (Path(__file__).parent / "rules.md").read_text(encoding="utf-8")
    primer = "White's pieces are capitals. Type a move as e4, Nf3, O-O or e8=Q, or by its squares: g1f3, e7e8q."
    has_secrets = False
    engine_protocol = "uci"
    options = MappingProxyType(
        {
            "openings": Openings(START, "a book in EPD or PGN"),
            "chess960": Switch("false", "whether to play Chess960"),
            "resign": Rule(
                "when a bot's own scores lose the game",
                "movecount=3 score=400",
                movecount=_MOVES,
                score=_CENTIPAWNS,
                twosided=Part("false", ("true", "false")),
            ),
            "draw": Rule(
                "when both bots' scores draw the game",
                "movenumber=40 movecount=8 score=10",
                movenumber=Part(0, range(10_001)),
                movecount=_MOVES,
                score=_CENTIPAWNS,
            ),
            "maxmoves": WholeNumber(0, "the moves by each side after which a game is drawn", least=0, most=10_000),
        }
    )

    def start(self, options: Options, seats: int, chance: Chance) -> ChessState:
        return ChessState(options)

    def check(self, settings: Options, seats: int) -> None:
        openings = settings["openings"]
        if isinstance(openings, BookSetting) and (line := openings.book.chess960_line) and not settings["chess960"]:
            raise ValueError(
                f"option openings: {printable(openings['file'])}, line {line}: only Chess960 has such castling rights. "
                "Correct them, or set the option chess960 to true"
            )

    def most_moves(self, options: Options, seats: int) -> int | None:
        return 2 * options["maxmoves"] or None

    def draw(self, state: ChessState, viewer: int | None) -> Sequence[str]:
        way = -1 if viewer == 1 else 1
        rows = [f"{8 - number}  {row[::way]}" for number, row in enumerate(str(state.board).splitlines())]
        return [*rows[::way], f"   {'a b c d e f g h'[::way]}"]

    def scene(self, state: ChessState, viewer: int | None) -> Scene:
        board, last = state.board, state.last_move
        moves = {move: move for move in state.legal(state.mover)} if viewer == state.mover else {}
        return chess_scene(board.fen(), viewer, last=last.uci() if last else None, moves=moves, check=board.is_check())

    def narrate(self, state: ChessState, viewer: int | None, since: int) -> Sequence[str]:
        lines = []
        for event in state.events_for(viewer, since):
            word, _, rest = event.partition(" ")
            if word == "played" and state.last_move:
                lines.append(f"{_SIDES[1 - state.mover]}: {state.before.variation_san([state.last_move])}")
            elif word == "forfeited":
                lines.append(f"{_SIDES[int(rest)]} forfeits.")
        return lines

    def ask(self, state: ChessState, seat: int) -> str:
        return f"move for {_SIDES[seat]}{', in check' * state.board.is_check()}"

    def read_move(self, state: ChessState, seat: int, typed: str) -> str:
        text = re.sub(r"[\s!?]", "", typed[:100])
        if text.lower() in state.legal(seat):
            return text.lower()
        # As it was typed comes first: bxc3 is a pawn's move if a pawn can make it.
        for san in (text, text.capitalize(), text.lower(), text.upper()):
            try:
                with suppress(chess.InvalidMoveError, chess.IllegalMoveError):
                    if move := state.board.parse_san(san):
                        return move.uci()
            except chess.AmbiguousMoveError:
                raise ValueError(f"{quoted(typed)} fits two moves. Add the piece's file or rank, as in Nbd2.") from None
        raise ValueError(f"{quoted(typed)} is not a legal move. Write one as e4, Nf3, O-O, e8=Q or g1f3.")

    def notation(self, options: Options, moves: Sequence[str], termination: str) -> Notation:
        board, book = read_opening(options["openings"], options["chess960"])
        tags = {"Variant": "Chess960"} if board.chess960 else {}
        if (fen := fen_of(board)) != chess.STARTING_FEN:
            tags |= {"SetUp": "1", "FEN": fen}
        first_ply = board.ply()
        words = [board.san_and_push(move) for move in (*book, *map(chess.Move.from_uci, moves))]
        ending = "adjudication" if termination.startswith(ADJUDICATED) else "normal"
        return Notation(tags, first_ply, words[: len(book)], words[len(book) :], ending)


GAME = Chess()
