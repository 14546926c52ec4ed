from random import Random

import chess
import pytest

from arena.games import Chance
from arena.games.conformance import check_game
from arena.games.registry import load_game
from arena.games.settings import default_settings, draw_options, parse_option

GAME = load_game("chess")
SHUFFLE = ["g1f3", "g8f6", "f3g1", "f6g8"]


def start(opening="startpos", **typed):
    settings = default_settings(GAME) | dict(parse_option(GAME, *option) for option in typed.items())
    return GAME.start(settings | {"openings": opening}, 2, Chance(0))


def played(state, moves, comments=None):
    """The number of moves that were made before the game ended."""
    for number, move in enumerate(moves):
        if not state.to_move():
            return number
        state.read_comments({state.mover: comments[state.mover] if comments else ""})
        state.play({state.mover: move})
    return len(moves)


@pytest.mark.parametrize("chess960", ["false", "true"])
def test_it_conforms(chess960):
    assert check_game(GAME, {"chess960": chess960, "maxmoves": "8"}, games=2).steps > 10


@pytest.mark.parametrize(
    ("opening", "moves", "termination", "scores"),
    [
        ("startpos moves f2f3 e7e5 g2g4", ["d8h4"], "checkmate", [0, 1]),
        ("k7/8/8/2Q5/8/8/8/K7 w - - 0 1", ["c5b6"], "stalemate", [0.5, 0.5]),
        ("k7/8/8/8/8/8/1r6/KN6 w - - 0 1", ["a1b2"], "insufficient material", [0.5, 0.5]),
        ("k7/8/1K6/8/8/8/8/7R w - - 99 80", ["h1h2"], "fifty moves", [0.5, 0.5]),
        ("k7/8/1K6/8/8/8/8/7R w - - 99 80", ["h1h8"], "checkmate", [1, 0]),
        ("startpos", SHUFFLE * 2, "threefold repetition", [0.5, 0.5]),
        (f"startpos moves {' '.join(SHUFFLE)}", SHUFFLE, "threefold repetition", [0.5, 0.5]),
        ("startpos moves e2e4 e7e5", SHUFFLE * 2, "threefold repetition", [0.5, 0.5]),
    ],
)
def test_a_game_ends_by_the_rules_and_says_why(opening, moves, termination, scores):
    state = start(opening)
    assert played(state, moves) == len(moves)
    assert (state.termination, state.scores, state.to_move()) == (termination, scores, ())


@pytest.mark.parametrize("chess960", ["false", "true"])
def test_a_move_is_accepted_only_as_it_is_listed(chess960):
    random, words = Random(1), ["0000", "", "e2e4q", "P@e4", "E2E4", "b7b8", "b7b8k", "b7b8p", "b7a8q", "e1g1q"]
    state = start("r3k2r/1P4p1/8/7P/8/8/8/R3K2R w KQkq - 0 1", chess960=chess960)
    for _ in range(12):
        legal, king = state.legal(state.mover), chess.square_name(state.board.king(state.board.turn))
        tried = {*words, *(king + square for square in chess.SQUARE_NAMES), *legal}
        assert {word for word in tried if word in legal} == set(legal)
        played(state, [random.choice([move for move in legal if move[0] in "gh"] or legal)])


@pytest.mark.parametrize(
    ("option", "comments", "moves", "scores"),
    [
        ({"resign": "movecount=2 score=400"}, ["0.00/1", "-4.00/1"], 4, [1, 0]),
        ({"resign": "movecount=2 score=400"}, ["-M4/1", "-3.99/1"], 3, [0, 1]),
        ({"resign": "movecount=2 score=400 twosided=true"}, ["+4.00/1", "-4.00/1"], 4, [1, 0]),
        ({"draw": "movenumber=3 movecount=2 score=10"}, ["+0.10/1", "-0.10/1"], 6, [0.5, 0.5]),
        ({"maxmoves": "2"}, None, 4, [0.5, 0.5]),
    ],
)
def test_options_adjudicate(option, comments, moves, scores):
    state = start(**option)
    assert played(state, SHUFFLE * 2, comments) == moves
    assert state.termination.startswith("adjudicated")
    assert state.scores == scores


@pytest.mark.parametrize("invented", ["+M1/99", "+99.00/99", "0.00/99", "nan", "-" + "9" * 150])
@pytest.mark.parametrize("honest", ["+2.00/9", ""])
def test_invented_scores_neither_win_nor_draw(invented, honest):
    state = start(resign="movecount=1 score=100 twosided=true", draw="movecount=1 score=10")
    assert played(state, SHUFFLE, [honest, invented]) == 4
    assert not state.termination


@pytest.mark.parametrize("typed", ["400", "movecount=3", "score=-1", "score=1 twosided=maybe", "score=1 movecount=0"])
def test_a_bad_rule_is_refused_with_an_example(typed):
    with pytest.raises(ValueError, match="For example: movecount=3 score=400"):
        parse_option(GAME, "resign", typed)


def test_chess960_draws_a_start_for_each_round():
    settings = default_settings(GAME) | {"chess960": True}
    starts = {draw_options(GAME, settings, 1, Chance(seed))["openings"] for seed in range(20)}
    assert len(starts) > 15
    assert all(chess.Board(fen, chess960=True).chess960_pos() is not None for fen in starts)


def test_a_person_may_type_san_or_squares():
    state = start("r3k3/1P6/8/8/8/2n5/1P1B4/R3K2R w KQq - 0 1")
    typed = {"bxc3": "b2c3", "Bxc3": "d2c3", "o-o": "e1g1", "0-0": "e1g1", "bxa8=Q+": "b7a8q", "H1H5": "h1h5"}
    assert {text: GAME.read_move(state, 0, text) for text in typed} == typed
    for text in ("Ke3", "--", "", "O-O-O"):
        with pytest.raises(ValueError, match="not a legal move"):
            GAME.read_move(state, 0, text)


def test_random_games_agree_with_python_chess_on_moves_and_endings():
    random = Random(2)
    for _ in range(8):
        state, board = start(), chess.Board()
        while state.to_move():
            legal = state.legal(state.mover)
            accepted = [move for move in board.pseudo_legal_moves if move.uci() in legal]
            assert set(accepted) == set(board.legal_moves)
            board.push(move := random.choice(accepted))
            state.apply({state.mover: move.uci()})
            is_over = board.is_game_over() or board.is_fifty_moves() or board.is_repetition()
            assert bool(state.termination) == is_over


def test_an_installed_plug_in_named_chess_keeps_the_name(arena, tmp_path):
    arena("init", "--game", "coins")
    (package := tmp_path / "site/coins-1.dist-info").mkdir(parents=True)
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: coins\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[arena.games]\nchess = coins.game:Coins\n")
    (tmp_path / "coins").rename(tmp_path / "site/coins")
    assert arena("rules", "chess", env={"PYTHONPATH": str(tmp_path / "site")}).stdout.startswith("# coins")
