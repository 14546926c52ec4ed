"""Rosters as spreadsheets and learning platforms save them."""

import pytest

from arena.config.roster_source import RosterSource
from arena.errors import SettingError
from arena.league.roster_file import read_roster

BOTH = [("zoe@x.org", "Zoé Roux"), ("li@x.org", "Li Li")]


@pytest.fixture
def read(tmp_path):
    def read_text(text, encoding="utf-8", **columns):
        (tmp_path / "class.csv").write_bytes(text.encode(encoding))
        return [(row.id, row.name) for row in read_roster(RosterSource(tmp_path / "class.csv", **columns)).rows]

    return read_text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("name,email\n-,-\nZoé Roux,zoe@x.org\n\nLi  Li,li@x.org", "utf-8-sig"),
        ("sep=;\r\nName;Vorname;E-Mail\r\nRoux;Zoé;zoe@x.org\r\nLi;Li;li@x.org\r\n;;\r\n", "cp1252"),
        ("Élèves\rPrénom\tNom\tAdresse de courriel\rZoé\tRoux\tzoe@x.org\rLi\tLi\tli@x.org\r", "utf-16"),
        ("Nombre,Apellido(s),Dirección de correo\nZoé,Roux,zoe@x.org\nLi,Li,li@x.org\n", "utf-8"),
        ('"First name",Surname,"ID number","Email address"\nZoé,Roux,,zoe@x.org\nLi,Li,7,li@x.org\n', "utf-8"),
        (
            "Last Name,First Name,Email Address,Quiz\nDate,,,1 Sep\nPoints,,,9\nRoux,Zoé,zoe@x.org\nLi,Li,li@x.org",
            "utf-8",
        ),
        ("name,email,group\nZoé Roux,zoe@x.org,A\nLi Li,li@x.org,A\nZoé Roux,zoe@x.org,B\n", "utf-8"),
    ],
)
def test_the_same_class_is_read_however_it_was_saved(read, text, encoding):
    assert read(text, encoding) == BOTH


def test_the_rows_that_canvas_adds_are_nobody(read):
    text = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7)\n,,,,,Manual Posting\n    Points Possible,,,,,10.00\n"
        '"Roux, Zoé",51,U1,zoe@x.org,A,9\n"Li, Li",52,U2,li@x.org,A,\n"Student, Test",53,,9f3a,A,\n'
    )
    assert read(text) == [("U1", "Roux, Zoé"), ("U2", "Li, Li")]


def test_an_address_or_a_number_is_no_display_name_unless_its_column_is_chosen(read):
    text = "name,id\nzoe@x.org,a\n20270001,b\nab12,ab12\n,d\nAda (20270005),e\nada,ada\n"
    assert [name for _, name in read(text)] == [*["Entrant"] * 5, "ada"]
    assert read("email\nzoe@x.org\n") == [("zoe@x.org", "Entrant")]
    assert read("email\nzoe@x.org\n", name=("Email",)) == [("zoe@x.org", "zoe@x.org")]


def test_a_nickname_is_shown_in_place_of_the_real_name_even_where_it_is_blank(read):
    assert read("name,nickname\nZoé Roux,zed\n") == [("Zoé Roux", "zed")]
    assert read("name,email,nickname\nZoé Roux,z@x.org,zed\nLi,l@x.org,\n") == [
        ("z@x.org", "zed"),
        ("l@x.org", "Entrant"),
    ]


def test_the_organiser_may_choose_columns_with_any_headings(read):
    assert read("Tunnus;Etunimi;Sukunimi\n7;Zoé;Roux\n", id="tunnus", name=("Etunimi", "Sukunimi")) == [
        ("7", "Zoé Roux")
    ]


def test_a_list_of_names_alone_is_a_roster(read):
    assert read("Name\nRoux, Zoé\nLi\n") == [("Roux, Zoé", "Roux, Zoé"), ("Li", "Li")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no row of headings"),
        ("Ada,ada@x.org\nBo,bo@x.org\n", "no row of headings"),
        ("name,email\n", "lists nobody"),
        ("name\nSam Lee\nsam lee\n", ":3: .* is also on line 2"),
        ("name,email\nAda,a@x.org\nBo,A@x.org\n", ":3: .* is also on line 2"),
        ("name,email\nAda,a@x.org\nBo,\n", ':3: this row has no "email"'),
        ("name,email\nAda,a@x.org\nBo,-\n", ':3: this row has no "email"'),
        ("name;student id\nAda;2,02701E+11\n", ":2: a spreadsheet has shortened"),
        ('name,email\n"Ada,a@x.org\nBo,b@x.org\n', ":2: .*stray quote"),
        ("name,email\nRoux, Zoé,z@x.org\n", ":2: .*more cells"),
        ("PK\3\4", "save it as CSV"),
        ("name\n" + "".join(f"n{number}\n" for number in range(501)), "the limit is 500"),
    ],
    ids=lambda value: value[:24],
)
def test_a_roster_that_could_be_misread_is_refused(read, text, words):
    with pytest.raises(SettingError, match=words):
        read(text)
