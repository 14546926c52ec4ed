import io
import json
import re
from itertools import pairwise
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.errors import SettingError
from arena.rating.leaderboard import rate
from arena.rating.readers import files, lines
from tests.rating.results import board, game, read_board, read_text

RECORDS = [
    {"players": [{"bot": "Zoë B", "rank": 1, "score": 7}, {"bot": "007", "rank": 2, "score": 2.5}]},
    {"players": [{"bot": "007", "rank": 2, "forfeit": {"reason": "timeout"}}, {"bot": "c", "rank": 1}]},
    {"players": [{"bot": "c", "rank": 1}, {"bot": "007", "rank": 3}, {"bot": "Zoë B", "rank": 1}]},
]
CLEAN = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
EXPECTED = board(
    [
        game(["Zoë B", "007"], scores=(7, 2.5)),
        game(["007", "c"], (2, 1), forfeits=("timeout", None)),
        game(["c", "007", "Zoë B"], (1, 3, 1)),
    ]
)
SAVED = {
    "clean": CLEAN,
    "utf-16": CLEAN.encode("utf-16"),
    "code page": CLEAN.encode("cp1252"),
    "crlf and blank lines": CLEAN.replace("\n", "\r\n \r\n"),
    "joined files with marks": "\ufeff" + CLEAN.replace("\n", "\n\ufeff"),
    "one accent decomposed": CLEAN.replace("ë", "e\u0308", 1),
    "tabs": CLEAN.replace(": ", ":\t"),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "curly quotes": re.sub(r'"([^"]*)"', r"“\1”", CLEAN),
    "upper-case keys": re.sub(r'"\w+":', lambda key: key[0].upper(), CLEAN),
    "quoted numbers": re.sub(r": ([\d.]+)", r': "\1"', CLEAN),
    "ranks from 0": re.sub(r'(?<="rank": )\d', lambda rank: str(int(rank[0]) - 1), CLEAN),
    "empty values": CLEAN.replace('"c",', '"c", "score": "", "forfeit": "",'),
    "trailing commas": CLEAN.replace("]}\n", ",]},\n"),
    "comments": "# spring\n" + CLEAN,
    "a list": json.dumps(RECORDS),
    "an indented list": json.dumps(RECORDS, indent=2),
    "indented records": "\n".join(json.dumps(record, indent=1) for record in RECORDS),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_file_means_the_same_however_it_was_saved(saved):
    assert read_board(SAVED[saved]) == EXPECTED


@pytest.mark.parametrize(
    ("record", "problem"),
    [
        ('{"players": [{"bot": "a", "rank": 1}, {"bo', "not valid JSON"),
        ('{"players": [{"bot": "a", "rank": 1},', "not valid JSON"),
        ('{"a": ' + '\\"' * 100_000, "not valid JSON"),
        ("a beat b", "not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ('{"round": ' + "1" * 5000 + "}", "a number is too long"),
        ("17", "a game must be a JSON object"),
        ('{"players": [{"bot": "a", "rank": 1}]}', "2 to 100"),
        ('{"players": ["a", "b"]}', "a player must be a JSON object"),
        ('{"players": [{"bot": "a", "rank": 1}, {"rank": 2}]}', "needs a name"),
        ('{"players": [{"bot": "a", "rank": 1}, {"bot": "b"}]}', '"b" has no "rank"'),
        ('{"players": [{"bot": "a", "rank": 1}, {"bot": "b", "rank": null}]}', 'of "b" is empty'),
        ('{"players": [{"bot": "a", "rank": 1}, {"bot": "b", "rank": NaN}]}', "must be a plain number"),
        ('{"players": [{"bot": "a", "rank": true}, {"bot": "b", "rank": 2}]}', "must be a plain number"),
        ('{"players": [{"bot": "a", "rank": 1, "Rank": 2}, {"bot": "b", "rank": 2}]}', "one key twice"),
        ('{"players": [{"bot": "' + "a" * 201 + '", "rank": 1}, {"bot": "b", "rank": 2}]}', "limit of 200"),
        ("\x1f\x8b\x08\0", "compressed"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_record_is_named_by_its_line(record, problem):
    with pytest.raises(SettingError, match=rf"^games:5: .*{problem}"):
        read_text(f"{CLEAN}\n{record}\n{CLEAN}")


def two(first, second, **more):
    return json.dumps({"players": [first, second], **more}) + "\n"


def test_games_that_cannot_be_rated_are_skipped_and_counted():
    unfinished = two({"bot": "a", "rank": None}, {"bot": "b", "rank": None})
    alone = two({"bot": "a", "rank": 1}, {"bot": "a", "rank": 2})
    void = json.dumps({"players": [{"bot": bot, "rank": 1} for bot in "ab"], "void": "The referee failed."}) + "\n"
    tally, warnings = read_text(CLEAN + unfinished + void + alone)
    assert rate(tally) == EXPECTED
    assert warnings == ["skipped 2 unfinished games", "skipped 1 game of a bot against itself"]


@pytest.mark.parametrize("kind", ["jsonl", "csv"])
def test_a_game_of_the_most_seats_is_rated_and_a_larger_one_refused(kind):
    def saved(seats):
        players = [{"bot": f"bot{rank}", "rank": rank} for rank in range(seats, 0, -1)]
        rows = "".join(f"1,{player['bot']},{player['rank']}\n" for player in players)
        return f"game,bot,rank\n{rows}" if kind == "csv" else json.dumps({"players": players})

    standings = read_board(saved(100)).standings
    assert [(row.bot, row.wins) for row in standings] == [(f"bot{rank}", rank == 1) for rank in range(1, 101)]
    assert all(above.mu > below.mu for above, below in pairwise(standings))
    with pytest.raises(SettingError, match="100"):
        read_text(saved(101))


def test_names_that_differ_only_in_case_get_a_warning():
    _, (warning,) = read_text(CLEAN + two({"bot": "C", "rank": 1}, {"bot": "007", "rank": 2}))
    assert warning.startswith('"C" and "c" are rated as two bots')


def test_a_bot_that_forfeits_loses_whatever_its_rank():
    rated = read_board(two({"bot": "a", "rank": 1, "forfeit": True}, {"bot": "b", "rank": 1}))
    assert [(each.bot, each.wins, each.forfeits) for each in rated.standings] == [("b", 1, 0), ("a", 0, 1)]


def test_repeats_are_found_by_options_and_moves_whatever_the_times():
    def record(ms, **options):
        moves = [{"seat": 0, "move": "17", "ms": ms}]
        return two({"bot": "a", "rank": 1}, {"bot": "b", "rank": 2}, options=options, moves=moves)

    assert read_board(record(1, x=1, y=2) + record(2, y=2, x=1) + record(3, x=2, y=2)).repeats == 1


@pytest.mark.parametrize(
    ("opening", "filling", "limit"),
    [
        (b'{"a": "', b"x", lines.MAX_LINE),
        (b'{"a": [\n', b"1," * 100 + b"\n", lines.MAX_RECORD),
        (b"[Event ?]\n", b"e4 " * 100 + b"\n", lines.MAX_RECORD),
    ],
    ids=["a line", "indented JSON", "PGN"],
)
def test_a_record_past_the_limit_is_refused_without_reading_on(opening, filling, limit):
    binary = io.BytesIO(opening + filling * (2 * limit // len(filling)))
    with pytest.raises(SettingError, match=rf"games:1: .* limit of {limit:,} characters"):
        files.read_results([(binary, "games")])
    assert binary.tell() < 1.1 * limit


def test_too_many_games_are_refused(monkeypatch):
    monkeypatch.setattr(files, "MAX_GAMES", 2)
    with pytest.raises(SettingError, match="more than 2 games"):
        read_text(CLEAN)


@given(
    st.lists(
        st.text(min_size=1).filter(lambda name: name == normalize("NFC", name).strip() and "\xa0" not in name),
        min_size=2,
        max_size=6,
        unique=True,
    ),
    st.booleans(),
)
def test_any_name_is_read_as_it_was_written(names, escaped):
    players = [{"bot": name, "rank": rank} for rank, name in enumerate(names, start=1)]
    tally, _ = read_text(json.dumps({"players": players}, ensure_ascii=escaped))
    assert list(tally.totals) == names


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["move", "reason", "x"]), inner),
    max_leaves=4,
)


@given(st.sampled_from(["bot", "rank", "score", "forfeit", "moves", "options", "players"]), VALUES)
def test_any_value_in_any_field_is_read_or_named_by_its_line(key, value):
    text = two({"bot": "a", "rank": 1, "score": 1, key: value}, {"bot": "other", "rank": 2, "score": 0}, **{key: value})
    try:
        outcome = len(read_text(text)[0])
    except SettingError as error:
        outcome = str(error)[:8]
    assert outcome in (1, "games:1:")
