import re
from unicodedata import is_normalized

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.errors import SettingError
from tests.rating.results import board, game, read_board, read_text


def pgn(white, black, result, moves="1. e4 e5", **tags):
    tags = {"Event": "?", "Round": "-", "White": white, "Black": black, "Result": result, **tags}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves} {result}\n\n"


CUTECHESS = "1. d4 {book} d5 {book} 2. c4 {+0.31/12 0.29s}\ne6 {-M3/15 0.30s, Black's connection\nstalls}"
FASTCHESS = '1... d6 {+0.67/6 0.001s, n=51, pv="d7d6 d2d4"} 2. O-O {0.00/8 0.017s, Draw by adjudication}'
LICHESS = "1. e4 { [%clk 0:03:00] } 1... f6?! { Weak. } (1... e5 (1... c5) 2. Nf3) 2. d4 $1 { A\n[%clk 0:02:58] }"
CLEAN = (
    pgn("dev", "Zoë B", "1-0", CUTECHESS, Termination="stalled connection")
    + pgn("Zoë B", "dev", "1/2-1/2", FASTCHESS, FEN="8/8/8/8/8/8/8/K6k b - - 0 1", Termination="adjudication")
    + pgn("dev", "c", "0-1", LICHESS, Termination="Time forfeit")
)
EXPECTED = board(
    [
        game(["dev", "Zoë B"], forfeits=(None, "crash")),
        game(["Zoë B", "dev"], (1, 1)),
        game(["dev", "c"], (2, 1), forfeits=("timeout", None)),
    ]
)
SAVED = {
    "clean": CLEAN,
    "utf-16": CLEAN.encode("utf-16"),
    "code page": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "joined files with marks": CLEAN.replace("\n\n[Event", "[Event").replace("[Event", "\ufeff[Event"),
    "one line": CLEAN.replace("\n", " "),
    "blank lines between tags": CLEAN.replace("\n", "\n\n"),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "curly quotes": re.sub(r'"([^"]*)"', r"“\1”", CLEAN),
    "no quotes": CLEAN.replace('"', ""),
    "lower-case tags": re.sub(r"\[\w+", lambda tag: tag[0].lower(), CLEAN),
    "typeset results": CLEAN.replace("1/2-1/2", "½–½").replace("1-0", "1–0"),
    "no Result tags": re.sub(r"\[Result .*\n", "", CLEAN),
    "tags alone": "\n".join(re.findall(r'^\[\w+ ".*', CLEAN, re.MULTILINE)),
    "comments outside games": "% escape\n; 0-1 [\n{ a title }\n" + CLEAN.replace("\n\n[Event", " ; {\n{end}\n[Event"),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_file_means_the_same_however_it_was_saved(saved):
    assert read_board(SAVED[saved]) == EXPECTED


def test_games_that_cannot_be_rated_are_skipped_and_counted():
    others = pgn("a", "b", "*") + pgn("a", "b", "1/2-1/2", Termination="unterminated") + pgn("?", "b", "1-0")
    assert read_board(others + CLEAN) == EXPECTED
    assert read_text(others + CLEAN)[1] == ["skipped 2 unfinished games", "skipped 1 game with an unnamed player"]
    with pytest.raises(SettingError, match="has no game to rate; skipped 2 unfinished"):
        read_text(others)


def test_a_draw_on_time_is_no_forfeit():
    assert read_board(pgn("a", "b", "1/2-1/2", Termination="Time forfeit")).forfeits == {}


@pytest.mark.parametrize(
    ("broken", "line", "problem"),
    [
        (pgn("a", "b", "1-0").replace('"a"]', '"a'), 3, "cannot read the tag"),
        (pgn("a", "b", "1-0", "1. e4 {oh"), 7, "never closes"),
        (pgn("a", "b", "1-0", "1. e4 1-0\n\n1. d4"), 1, "goes on after its result"),
    ],
)
def test_a_broken_game_is_named_by_its_line(broken, line, problem):
    with pytest.raises(SettingError, match=rf"^games:{line + CLEAN.count(chr(10))}: .*{problem}"):
        read_text(CLEAN + broken + CLEAN)


@pytest.mark.parametrize(
    ("odd", "why"),
    [
        (pgn("a", "b", "0-0"), "whose result is none of 1-0, 0-1 and 1/2-1/2"),
        (pgn("a", "b", "2-0"), "whose result is none of 1-0, 0-1 and 1/2-1/2"),
        (pgn("a", "b", "1-0").replace("e5 1-0", "e5 0-1"), "whose Result tag differs from the end of the moves"),
        (pgn("a", "b", "1-0").replace('[White "a"]\n', ""), "with an unnamed player"),
        (pgn("a", "b", "1-0").replace('[Black "b"]\n', ""), "with an unnamed player"),
    ],
)
def test_one_odd_game_is_skipped_and_counted(odd, why):
    assert read_text(CLEAN + odd + CLEAN)[1] == [f"skipped 1 game {why}"]
    assert read_board(CLEAN + odd + CLEAN) == read_board(CLEAN + CLEAN)


@pytest.mark.parametrize("book", ["{book}", "{ book }", "{Book}", "{book, mb=+0+0}", "{\nbook }", "{ book\n}"])
def test_a_book_move_is_known_however_its_comment_is_spaced(book):
    games = [pgn("a", "b", "1-0", f"1. {move} {book} e5") for move in ("e4", "d4")]
    assert read_board("".join(games) * 3).repeats == 4


def test_repeats_are_found_by_the_main_line_alone():
    spellings = ["1. e4 e5 2. Nf3", "1.e4! {0.1s} 1...e5 (1...c5) 2.Nf3 $2", "e4 e5\nNf3"]
    assert read_board("".join(pgn("a", "b", "1-0", moves) for moves in spellings)).repeats == 2


def test_each_opening_is_a_start_of_its_own():
    from_books = [pgn("a", "b", "1-0", f"1. {move} {{book}} e5") for move in ("e4", "d4")]
    from_positions = [pgn("a", "b", "1-0", f"1. K{fen}2", FEN=fen) for fen in "ab"]
    assert read_board("".join(from_books + from_positions) * 3).repeats == 8


NAMES = st.text(st.characters(categories=["L", "N", "P", "S"]) | st.sampled_from('"\\[]{};'), min_size=1, max_size=8)
COMMENTS = st.text('[]{();%"\n *', max_size=12)


@given(
    st.lists(
        NAMES.filter(lambda name: name not in "*?" and is_normalized("NFC", name)), min_size=2, max_size=2, unique=True
    ),
    COMMENTS,
)
def test_no_name_or_comment_is_mistaken_for_anything_else(names, comment):
    white, black = (re.sub(r'["\\]', r"\\\g<0>", name) for name in names)
    rated = read_board(pgn(white, black, "0-1", f"1. e4 {{{comment} 1-0}} e5") * 2)
    assert [(each.bot, each.wins) for each in rated.standings] == [(names[1], 2), (names[0], 0)]


@given(st.integers(0, len(CLEAN)), st.integers(0, 30), st.text('[]{}()";%\\\n -01/.', max_size=5))
def test_a_damaged_file_is_read_or_refused_and_never_crashes(at, lost, added):
    try:
        assert 1 <= len(read_text(CLEAN[:at] + added + CLEAN[at + lost :])[0]) <= 3
    except SettingError as error:
        problem = str(error)
    else:
        return
    assert re.match(r"games:\d+: ", problem)
