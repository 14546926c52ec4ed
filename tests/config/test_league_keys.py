"""The keys `roster` and `closes`."""

from datetime import UTC, datetime

import pytest

from arena.config.closes import moment_text, parse_moment
from arena.config.load import load_config
from arena.config.roster_source import RosterSource
from arena.errors import SettingError


def load(folder, line):
    (folder / "league.yaml").write_text(f"game: remainder\n{line}\n")
    return load_config(folder / "league.yaml", league=True)


@pytest.mark.parametrize(
    ("typed", "utc"),
    [
        ("2027-03-01 18:00 Europe/Paris", "2027-03-01 17:00"),
        ("2027-07-01 18:00 europe/paris", "2027-07-01 16:00"),
        ("2027-3-1 6:00 PM America/New York", "2027-03-01 23:00"),
        ("2027-03-01 12:00am UTC", "2027-03-01 00:00"),
        ("2027-03-01 9:00 America/Chicago", "2027-03-01 15:00"),
        ("2027-03-31 24:00 UTC", "2027-04-01 00:00"),
        ("2027-03-01T18:00:05Z", "2027-03-01 18:00:05"),
        ("2027-10-31 02:30 +02:00", "2027-10-31 00:30"),
        ("2027-03-01 18:00 UTC-3:30", "2027-03-01 21:30"),
    ],
)
def test_a_deadline_is_one_moment_and_is_shown_as_it_can_be_typed(tmp_path, typed, utc):
    closes = load(tmp_path, f"closes: {typed}").closes
    assert closes == datetime.fromisoformat(utc).replace(tzinfo=UTC) == parse_moment(moment_text(closes))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("closes: 2027-03-01 18:00", "needs a time zone"),
        ("closes: 2027-03-01", "must be a date, a time and a zone"),
        ("closes: 01/03/2027 18:00 UTC", "must be a date, a time and a zone"),
        ("closes: [1]", "must be a date, a time and a zone"),
        ("closes: 2027-02-30 18:00 UTC", "no such date"),
        ("closes: 2027-03-28 02:30 Europe/Paris", "does not exist in Europe/Paris"),
        ("closes: 2027-10-31 02:30 Europe/Paris", r"happens twice .* put \+02:00 or \+01:00"),
        ("closes: 2027-07-01 18:00 EST", "unknown zone"),
        ("closes: 2027-07-01 18:00 Paris", 'did you mean "Europe/Paris"'),
        ("roster: [a.csv, b.csv]", "must be one CSV file"),
        ("roster: {id: Email}", "must be one CSV file"),
        ("roster: {file: a.csv, names: Nick}", 'did you mean "name"'),
    ],
)
def test_a_wrong_value_is_refused_with_its_line(tmp_path, line, words):
    with pytest.raises(SettingError, match=f"league.yaml:2: .*{words}"):
        load(tmp_path, line)


def test_a_roster_is_beside_the_file_and_may_choose_its_columns(tmp_path):
    assert load(tmp_path, "roster: class.csv").roster == RosterSource(tmp_path / "class.csv")
    chosen = load(tmp_path, "roster: {file: class.csv, id: Login, name: [A, B]}").roster
    assert chosen == RosterSource(tmp_path / "class.csv", "Login", ("A", "B"))
    assert load(tmp_path, "roster: {path: class.csv, id: Login, name: [A, B]}").roster == chosen
