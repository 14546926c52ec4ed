import io
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.errors import SettingError
from arena.rating.leaderboard import rate
from arena.rating.readers.files import read_results
from arena.reports.table import csv_lines
from tests.rating.results import board, game, read_board, read_text

GAMES = [game(("Zoë", "bob")), game(("bob", "c, d"), (1, 1)), game(("c, d", "Zoë"), (2, 1))]
CHESS = 'white,black,result\nZoë,bob,1-0\nbob,"c, d",1/2-1/2\n"c, d",Zoë,0-1\n'


@pytest.mark.parametrize(
    "saved",
    [
        CHESS,
        CHESS.replace("\n", "\r\n").encode("utf-8-sig"),
        CHESS.encode("cp1252"),
        "sep=;\nWhite;Black;Result\nZoë;bob;1–0\n;;\nbob;c, d;½-½\nc, d;Zoë;0 - 1\n",
        "No.\tWhite\tBlack\tResult\n\tZoë\tbob\twhite\n\tbob\tc, d\tdraw\n\tc, d\tZoë\tblack".encode("utf-16"),
        "Club night, May,,\n\n" + CHESS.replace("\nbob", "\nwhite,black,result\nbob"),
        'Player 1, Player 2, Winner\nZoë, bob, zoë\nbob, "c, d" , tie\n"c, d", Zoë, Zoë\n',
        'bot_a,rank_a,bot_b,rank_b,note\nZoë,1st,bob,2nd,"two\nlines"\nbob,1,"c, d",1\n"c, d",2.0,Zoë,1\n',
        'loser,winner,draw\nbob,Zoë,\nbob,"c, d",yes\n"c, d",Zoë,no\n',
        'game,bot,place\n1,bob,2\n2,bob,1\n2,"c, d",1\n3,"c, d",2\n1,Zoë,1\n3,Zoë,1\n',
    ],
)
def test_a_sheet_means_the_same_however_it_is_laid_out_and_saved(saved):
    def figures(rated):
        return [(each.bot, each.mu, each.wins, each.draws, each.losses) for each in rated.standings]

    assert figures(read_board(saved)) == figures(board(GAMES))
    assert read_text(saved)[1] == []


@pytest.mark.parametrize("written", ["1200.5", "1200,5", "1.200,5", "1,200.5", "1 200,5", "1.2005E+3"])
def test_the_higher_score_wins_however_numbers_are_written(written):
    first, second = read_board(f"home;away;home score;away score\na;b;−3;{written}\n").standings
    assert (first.bot, first.score, second.score) == ("b", 1200.5, -3)


@pytest.mark.parametrize(
    ("saved", "problem"),
    [
        ("white,black,result\na,b,1-0\na,b,01-Jan\n", '3: "01-Jan" under "result" is none of .* made a date'),
        ("p1;p2;score1;score2\na;b;1.234;2\n", '2: "1.234" under "score1" could have thousands or decimals'),
        ("p1,p2,score1,score2\na,b,#DIV/0!,2\n", "2: .* must be a plain number"),
        ("p1,p2,score1,score2\na,b,,2\n", "2: .* a score for only some"),
        ("winner,loser\nSmith, J,b\n", "2: this row has more cells"),
        ('winner,loser\n"a,b\nc,d\n', "2: this row is not valid CSV"),
        ("winner,loser,Winner\na,b,c\n", '1: the columns "winner" and "Winner" mean the same'),
        ("game,bot,rank\n1,a,1\n2,b,2\n", "2: a game needs 2 to 100 rows"),
        ("game,bot,rank\n1,a,1\n,b,2\n", "3: this row does not say which game"),
        ("ada,bob\nbob,cy\n", "1: .* is not the headings of a CSV file of games; give winner,loser"),
    ],
)
def test_what_cannot_be_read_is_named_by_its_line(saved, problem):
    with pytest.raises(SettingError, match=f"^games:{problem}"):
        read_text(saved)


def test_rows_with_no_result_or_no_opponent_are_skipped_and_counted():
    assert read_text(CHESS + "a,b,\na,,1-0\n")[1] == [
        "skipped 1 unfinished game",
        "skipped 1 game with an unnamed player",
    ]


@pytest.mark.parametrize(
    ("headings", "row", "seated"),
    [
        ("winner,loser\n", "{},{}\n", False),
        ("player1,player2,result\n", "{},{},1-0\n", False),
        ("white,black,result\n", "{},{},1-0\n", True),
        ("", '{{"players": [{{"bot": "{}", "rank": 1}}, {{"bot": "{}", "rank": 2}}]}}\n', False),
        ("", '{{"players": [{{"bot": "{}", "rank": 1, "seat": 2}}, {{"bot": "{}", "rank": 2, "seat": 1}}]}}\n', True),
        ("", '[White "{}"] [Black "{}"] 1-0\n', True),
    ],
)
def test_the_order_of_players_is_a_seat_only_where_the_file_says_so(headings, row, seated):
    rated = read_board(headings + row.format("a", "b") * 70 + row.format("b", "a") * 30)
    assert bool(rated.seat_advantages) == any("seat" in finding for finding in rated.findings) == seated
    assert rated.findings[0].startswith("a is clearly first") != seated


def test_several_files_are_rated_together_and_their_warnings_named():
    files = {"a.csv": "winner,loser\na,b\n", "b.pgn": '[White "b"] [Black "c"] 1-0\n[White "b"] [Black "c"] *', "c": ""}
    tally, warnings = read_results((io.BytesIO(text.encode()), name) for name, text in files.items())
    assert [each.bot for each in rate(tally).standings] == ["a", "b", "c"]
    assert warnings == ["b.pgn: skipped 1 unfinished game", "c has no game to rate"]


def test_names_that_arena_guards_from_spreadsheets_are_read_back():
    tally, _ = read_text("".join(csv_lines(["winner", "loser"], [["=1+1", "007"], ["'quoted", '-"a"']])))
    assert set(tally.totals) == {"=1+1", "007", "'quoted", '-"a"'}


@given(st.sampled_from(["p1,p2,score1,score2,winner", "game;bot;rank;seat"]), st.text('ab12,;."-e \n', max_size=40))
def test_any_rows_are_read_or_refused_with_a_message(headings, rows):
    with suppress(SettingError):
        assert read_board(f"{headings}\n{rows}").games > 0


def test_a_result_between_home_and_away_gives_the_scores():
    a, b = read_board("home,away,result\na,b,3-1\na,b,0-0\nb,a,1-1\nb,a,0-1\n").standings
    assert (a.bot, a.wins, a.draws, a.score, b.score) == ("a", 2, 2, 1.25, 0.5)
    assert read_board("white,black,result\na,b,1-0\na,b,0-0\n").games == 1
