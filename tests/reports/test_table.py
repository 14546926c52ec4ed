import csv
import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.reports.figures import show_chance
from arena.reports.table import csv_lines, markdown_table, markdown_text, terminal_table
from arena.text import printable


@pytest.mark.parametrize("table", [terminal_table, markdown_table])
def test_names_that_look_like_numbers_stay_as_typed(table):
    assert re.findall(r"\w+", table(["bot"], [["007"], ["1e3"]])) == ["bot", "007", "1e3"]


def test_wide_characters_keep_the_columns_aligned():
    assert terminal_table(["bot", "n"], [["机器人", 1], ["abcdef", 2]], "lr").split("\n")[2:] == [
        "机器人  1",
        "abcdef  2",
    ]


def test_terminal_escapes_are_spelled_out():
    assert "\\x1b[2J" in terminal_table(["bot"], [["\x1b[2J"]])


def test_a_table_may_have_no_rows():
    assert terminal_table(["bot", "games"], [], "lr").split()[:2] == ["bot", "games"]


def test_markdown_leaves_ordinary_names_alone():
    assert markdown_text("my_bot-2.1") == "my_bot-2.1"


@given(st.text(st.sampled_from("\\`*_[]|<>&;~ab:/\n")))
def test_markdown_shows_any_text_as_it_is(text):
    escaped = markdown_text(text)
    assert not set(re.sub(r"\\.", "", escaped)) & set("\\`*[]|<~\n")
    assert html.unescape(re.sub(r"\\(.)", r"\1", escaped)) == printable(text)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1"])
def test_csv_guards_text_that_a_spreadsheet_would_run_but_not_numbers(name):
    assert list(csv.reader(csv_lines(["bot", "margin"], [[name, -2.5]])))[1] == ["'" + name, "-2.5"]


def test_the_chances_at_both_ends_are_written_as_on_the_page():
    assert [show_chance(chance) for chance in (0, 0.007, 0.01, 0.99, 0.993)] == ["<1%", "<1%", "1%", "99%", ">99%"]
