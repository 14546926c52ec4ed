import gzip
import json
import pickle
from random import Random

import chess
import pytest

from arena.errors import SettingError
from arena.games import Chance
from arena.games.adapters.chess import book_cache, screening
from arena.games.adapters.chess.book import check_opening, read_book
from arena.games.adapters.chess.book_files import BadLine, Written
from arena.games.adapters.chess.screening import screen
from arena.games.settings import draw_options

AFTER_E4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -"
PGN = """\
[Event "one"]
[Result "*"]

1. e4 {a comment
[over] lines} e5!? 2.Nf3 $1 (2. f4 (2. d4) exf4) 2... Nc6 ; to the end {
*

[Event "two"]
[FEN "4k3/8/8/8/8/8/4P3/4K2R b K - 3 9"]

9... Kd7 10. O-O 1/2-1/2
1. d4 d5 1-0
"""


def openings(path, text, plies=0):
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    book = read_book(path, plies)
    return [book.opening(number, False) for number in range(book.size)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_epd_is_read_as_people_have_it(tmp_path, encoding):
    text = f'# a book\r\n\r\n{AFTER_E4}\r\n{AFTER_E4} 4 7\r\n{AFTER_E4} hmvc 2; fmvn 3; id "é";\r\n{AFTER_E4};'
    counters = ["0 1", "4 7", "2 3", "0 1"]
    assert openings(tmp_path / "b.epd", text.encode(encoding)) == [f"{AFTER_E4} {two}" for two in counters]


@pytest.mark.parametrize("name", ["b.pgn", "b.txt"])
def test_pgn_gives_its_main_lines(tmp_path, name):
    assert openings(tmp_path / name, PGN) == [
        "startpos moves e2e4 e7e5 g1f3 b8c6",
        "4k3/8/8/8/8/8/4P3/4K2R b K - 3 9 moves e8d7 e1g1",
        "startpos moves d2d4 d7d5",
    ]
    assert openings(tmp_path / name, PGN, plies=1)[0] == "startpos moves e2e4"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("b.epd", f"{AFTER_E4}\n" * 9000 + "\nnonsense", 'line 9002: "nonsense" is not a position'),
        ("b.epd", "8/8/8/8/8/8/4P3/4K3 w - -", "line 1: each side needs one king"),
        ("b.epd", "4k3/8/8/8/8/8/4R3/4K3 w - -", "line 1: the side that is not to move is in check"),
        ("b.epd", "4k3/8/8/8/8/8/4P3/4K3 w K -", "line 1: the castling rights"),
        ("b.epd", "k7/8/1Q6/8/8/8/8/K7 b - -", "line 1: the game is over already"),
        ("b.epd", "\n" + "x" * 300_000, "line 2: it is longer than"),
        ("b.epd", f"; one\n{AFTER_E4}\n" + AFTER_E4.replace("R b", "R\0 b"), "line 3: .* is not a position"),
        ("b.epd.gz", gzip.compress(AFTER_E4.encode(), mtime=0), "it is not text.*unpack"),
        ("b.epd", "# only this\n", "has no openings"),
        ("b.pgn", PGN.replace("Nc6", "Nc5"), 'line 5: "Nc5" is not one legal move for Black at move 2'),
        ("b.pgn", "1. e4 *\n1. d4 {never", "line 2: a comment opens"),
        ("b.pgn", "1. f3 e5 2. g4 Qh4# 0-1", "line 1: the game is over already.*plies=N"),
    ],
    ids=range(12),
)
def test_a_bad_book_is_refused_with_its_line(tmp_path, name, text, message):
    with pytest.raises(ValueError, match=f"{name}.* {message}"):
        openings(tmp_path / name, text)


def random_game(random, plies):
    board = chess.Board.from_chess960_pos(random.randrange(960)) if random.random() < 0.2 else chess.Board()
    start, moves = board.fen(shredder=board.chess960), []
    while len(moves) < plies and (legal := list(board.legal_moves)):
        rare = [move for move in legal if board.is_castling(move) or board.is_en_passant(move) or move.promotion]
        moves.append(board.san_and_push(random.choice(rare or legal)))
    return start, moves, board.fen(en_passant="fen")


def changed(random, text, letters):
    at = random.randrange(len(text))
    return text[:at] + random.choice(letters) + text[at + random.randrange(2) :]


def verdict(opening):
    try:
        return check_opening(opening)
    except BadLine:
        return None


def test_screening_passes_most_good_openings_and_no_bad_one():
    random = Random(1)
    games = [random_game(random, random.randrange(1, 70)) for _ in range(60)]
    good = [Written(1, start, moves) for start, moves, _ in games], [Written(1, end) for _, _, end in games]
    wrong_moves = [
        Written(1, start, [*moves[:-1], move])
        for start, moves, _ in games
        for move in ("O-O", "O-O-O", changed(random, moves[-1], "abcdefgh12345678NBRQK"), random.choice(moves))
    ]
    wrong_positions = [Written(1, changed(random, end, "pnbrqkPNBRQK1Hhe3/ -")) for _, _, end in games * 30]
    for batch in (*good, wrong_moves, *([one] * 2 for one in wrong_positions[:40]), wrong_positions):
        sure, chess960 = screen([one.position for one in batch], [one.moves for one in batch])
        assert [verdict(batch[number]) for number in sure.nonzero()[0]] == list(chess960[sure])
        assert batch not in good or sure.mean() > 0.6


def test_screening_tells_a_check_that_can_be_parried_from_a_mate():
    random, boards = Random(2), []
    while len(boards) < 400:
        board = chess.Board("7k/6pp/8/8/8/8/8/K7 b - - 0 1")
        for square, letter in zip(random.sample(range(24, 63), 8), "QRBNqrbn", strict=True):
            board.set_piece_at(square, board.piece_at(square) or chess.Piece.from_symbol(letter))
        if board.is_check() and not any(board.generate_legal_moves(board.kings)):
            boards.append(board)
    sure, _ = screen([board.fen() for board in boards], ())
    mates = [board.is_checkmate() for board in boards]
    assert sum(mates) > 10
    assert sure.mean() > 0.5
    assert not sure[mates].any()


@pytest.fixture
def checks(monkeypatch, tmp_path):
    """One item for each time that openings are checked, with every book large enough for the cache."""
    calls = []
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(book_cache, "MIN_BYTES", 0)
    monkeypatch.setattr(screening, "screen", lambda *batch: calls.append(1) or screen(*batch))
    return calls


def test_a_book_is_checked_once_for_its_content_and_its_plies(checks, tmp_path):
    first = openings(tmp_path / "a.pgn", PGN)
    assert (openings(tmp_path / "b.pgn", PGN), len(checks)) == (first, 1)
    assert openings(tmp_path / "b.pgn", PGN, plies=1) != first
    for name, text in (("b.pgn", PGN.replace("Nc6", "Nc5")), ("b.epd", PGN)) * 2:
        with pytest.raises(ValueError, match=r"line [15]"):
            openings(tmp_path / name, text)


def test_a_cache_that_is_damaged_or_cannot_be_written_costs_only_time(checks, tmp_path, monkeypatch):
    first = openings(tmp_path / "b.pgn", PGN)
    [kept] = (tmp_path / "cache/arena/books").iterdir()
    for data in (kept.read_bytes()[:-9], b"", bytes(4)):
        kept.write_bytes(data)
        assert [openings(tmp_path / "b.pgn", PGN) for _ in range(2)] == [first] * 2
    assert len(checks) == 4
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "b.pgn"))
    assert openings(tmp_path / "b.pgn", PGN) == first


def test_the_cache_keeps_only_a_few_books(checks, tmp_path):
    for plies in range(book_cache.MAX_BOOKS + 2):
        openings(tmp_path / "b.pgn", PGN, plies)
    assert len(list((tmp_path / "cache/arena/books").iterdir())) == book_cache.MAX_BOOKS


def test_rounds_take_the_openings_in_turn_with_the_file_gone(load, tmp_path):
    (tmp_path / "my book.pgn").write_text(PGN)
    config = load("game: chess\nbots: bots/*.py\noptions: {openings: my book.pgn plies=1 start=3}")
    (tmp_path / "my book.pgn").unlink()
    settings = pickle.loads(pickle.dumps(config.settings))
    drawn = [draw_options(config.game, settings, round, Chance(0))["openings"][-4:] for round in range(1, 5)]
    assert drawn == ["d2d4", "e2e4", "e8d7", "d2d4"]
    assert str(tmp_path) not in json.dumps(settings)


def test_a_book_may_be_given_in_the_words_of_fastchess(load, tmp_path):
    (tmp_path / "b.pgn").write_text(PGN)
    typed = ("file=b.pgn format=pgn order=random plies=2", "b.pgn order=random plies=2")
    theirs, ours = (load(f"game: chess\nbots: bots/*.py\noptions: {{openings: {one}}}").settings for one in typed)
    assert theirs == ours


def test_a_book_for_chess960_needs_the_option(load, tmp_path):
    (tmp_path / "b.epd").write_text(f"{AFTER_E4}\n{chess.Board.from_chess960_pos(0).fen()}")
    with pytest.raises(SettingError, match=r"b\.epd, line 2: only Chess960"):
        load("game: chess\nbots: bots/*.py\noptions: {openings: b.epd}")
    config = load("game: chess\nbots: bots/*.py\noptions: {openings: b.epd, chess960: true}")
    assert " w HFhf - " in draw_options(config.game, config.settings, 2, Chance(0))["openings"]
