"""Entrants, their tokens and their deadline, with no server running."""

import csv
import io
import random
from dataclasses import replace
from datetime import datetime

import pytest
from click.testing import CliRunner

from arena.cli import arena
from arena.config.load import load_config
from arena.entries.entry import Entry
from arena.entries.snapshot import pack
from arena.errors import SettingError
from arena.league import deadline
from arena.league.deadline import extend_deadline, load_deadline, why_open, why_unfinished
from arena.league.entrants import enrol, keep_failed_check, load_roster, personal_tokens
from arena.league.saved_uploads import SavedUploads, Upload
from arena.runners.run import open_run
from arena.store.create import create_store
from arena.store.submissions import Submission, Submissions
from arena.tournament.resume import next_metadata

SAM, TWIN, ADA = "Sam Lee,sam1@x.org", "Sam Lee,sam2@x.org", "Ada,ada@x.org"


class Course:
    def __init__(self, folder):
        self.file = folder / "league.yaml"
        self.file.write_text("game: remainder\nroster: class.csv\ncloses: 2999-03-01 18:00 Europe/Paris\n")
        self.config = load_config(self.file, league=True)

    def begin(self, complete=True):
        self.config.output.mkdir(parents=True, exist_ok=True)
        metadata = replace(next_metadata(self.config, None, [], league=True), complete=complete)
        create_store(self.config.output, metadata, 1, seed_drawn=True)

    def enrol(self, *rows, headings="name,email"):
        """Each entrant's name and token, by id."""
        self.config.roster.path.write_text("\n".join([headings, *rows]))
        roster = enrol(self.config)
        tokens = personal_tokens(self.config, roster)
        return {one.row.id: (one.name, tokens.get(one.name)) for one in roster.entrants}

    def submit(self, name):
        Submissions(self.config.output).put(
            Submission(name, "k", "2027-01-01T10:00:00+00:00", False, "b.py", b"x", b"x")
        )

    def run(self, command, *words):
        return CliRunner().invoke(arena, [command, str(self.file), *words])


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))
    return Course(tmp_path)


def test_tokens_that_were_printed_before_the_league_began_outlast_its_start_and_a_fresh_one(course):
    printed = course.enrol(SAM, TWIN)
    assert [name for name, _ in printed.values()] == ["Sam Lee", "Sam Lee 2"]
    for rows in ((SAM, TWIN), (TWIN, SAM)):
        course.begin()
        assert course.enrol(*rows) == printed
    stored = (course.config.output / "results.db").read_bytes()
    assert not [secret for secret in ("x.org", *(token for _, token in printed.values())) if secret.encode() in stored]


def test_no_token_or_bot_changes_hands_as_rows_come_go_and_move(course):
    course.begin()
    draw, rows = random.Random(1), [f"{name},p{number}@x.org" for number, name in enumerate(["Sam", "sam", "Bo"] * 3)]
    tokens, bots = {}, {}
    for _ in range(15):
        now = course.enrol(*draw.sample(rows, 5))
        for id, (name, token) in now.items():
            assert tokens.setdefault(id, token) == token
            assert name == bots[id] if id in bots else name.lower() not in map(str.lower, bots.values())
        assert len({name.lower() for name, _ in now.values()}) == 5
        owner = draw.choice(list(now))
        course.submit(bots.setdefault(owner, now[owner][0]))
    assert len(set(tokens.values())) == len(tokens) == 9


def test_a_name_follows_the_roster_until_it_has_a_bot_and_never_takes_another_bot(course):
    course.begin()
    course.submit("Ada")
    before = course.enrol(SAM, ADA)
    course.submit("Sam Lee")
    after = course.enrol("Samuel,sam1@x.org", "Adah,ada@x.org")
    assert before["ada@x.org"][0] == "Ada 2"
    assert after == {"sam1@x.org": before["sam1@x.org"], "ada@x.org": ("Adah", before["ada@x.org"][1])}
    course.enrol(ADA)
    assert load_roster(course.config).departed == ("Sam Lee",)


LONG = "Computer Science 101, autumn term, group"


def test_long_names_keep_the_part_that_differs(course):
    course.begin()
    ends = ["A", "B", "B", "B of the evening class in the north building"]
    rows = [f'"{LONG} {end}",p{number}@x.org' for number, end in enumerate(ends)]
    rows += [f"{'x' * 60}{end},{end}@x.org" for end in "12"] + [f"{'y' * 60},y@x.org"]
    first = course.enrol(*rows)
    assert [name for name, _ in first.values()] == [
        "Computer Science 101, autumn ter...A",
        "Computer Science 101, autumn ter...B",
        "Computer Science 101, autumn ter...B 2",
        "Computer Sc...B of the evening class",
        f"{'x' * 24}...xxxxxxxx1",
        f"{'x' * 24}...xxxxxxxx2",
        "y" * 36,
    ]
    assert course.enrol(rows[2]) == {"p2@x.org": first["p2@x.org"]}
    assert load_roster(course.config).warnings == []
    assert course.enrol(rows[0], rows[2].replace(" B", " C"))["p2@x.org"][0].endswith("...C")


def test_long_names_that_a_store_has_numbered_stay_as_they_are(course):
    course.begin()
    numbered = course.enrol(f'"{LONG}",a@x.org', f'"{LONG}",b@x.org')
    assert [name for name, _ in numbered.values()] == [LONG[:36], f"{LONG[:36]} 2"]
    assert course.enrol(f'"{LONG} A",a@x.org', f'"{LONG} B",b@x.org') == numbered
    assert load_roster(course.config).warnings == []


def test_the_column_that_identifies_stays_so_and_may_be_neither_dropped_nor_shifted(course):
    course.begin()
    before = course.enrol("Ada,01", "Bo,02", headings="name,id")
    course.submit("Ada")
    assert list(course.enrol("Ada,1,a@x.org", "Bo,2.0,b@x.org", headings="name,id,email").values()) == [
        *before.values()
    ]
    with pytest.raises(SettingError, match='knows its entrants by "id"'):
        course.enrol("Ada,a@x.org")
    with pytest.raises(SettingError, match='the id of "Ada" is now in the row of "Bo"'):
        course.enrol("Bo,1", "Ada,2", headings="name,id")


def test_the_organiser_lists_tokens_safely_reissues_one_and_sees_who_is_missing(course):
    course.begin()
    before = course.enrol(SAM, "=1+1 x,ada@x.org")
    course.submit("Sam Lee")
    missing = course.run("roster", "--missing").stdout
    assert "ada@x.org" in missing
    assert "sam1" not in missing
    assert before["ada@x.org"][1] not in missing
    reissued = course.run("roster", "--reissue", "SAM1@x.org").stdout
    sam, ada = csv.DictReader(io.StringIO(course.run("roster", "--tokens", "--format", "csv").stdout))
    assert (sam["status"], sam["email"], ada["bot"]) == ("submitted", "sam1@x.org", "'=1+1 x")
    assert sam["token"] in reissued
    assert sam["token"] != before["sam1@x.org"][1]
    assert ada["token"] == before["ada@x.org"][1]


def test_without_the_keyring_tokens_cannot_be_shown_and_are_not_replaced(course, monkeypatch, tmp_path):
    course.begin()
    course.enrol(ADA)
    before = load_roster(course.config)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "elsewhere"))
    assert "1 token cannot be shown" in course.run("roster", "--tokens").stderr
    assert load_roster(course.config) == before


def test_a_league_is_finished_when_every_deadline_has_passed_and_all_is_checked_and_played(course, monkeypatch):
    def on(day):
        monkeypatch.setattr(deadline, "current_time", lambda: datetime.fromisoformat(f"2999-03-{day} 00:00Z"))

    config = course.config
    assert why_unfinished(config) == "it has not begun"
    course.begin(complete=False)
    course.enrol(SAM, ADA)
    assert (
        "for Ada is 2999-03-05 18:00 Europe/Paris" in course.run("extend", "2999-03-05", "18:00", "--for", "ada").stdout
    )
    extend_deadline(config, "2999-03-03 12:00 UTC")
    with pytest.raises(SettingError, match="must be later than the deadline, 2999-03-01"):
        extend_deadline(config, "2999-02-01 12:00")
    on("02")
    assert why_open(config) == "it takes submissions until 2999-03-03 12:00 UTC"
    on("04")
    assert [load_deadline(config).has_passed(one.key) for one in load_roster(config).entrants] == [True, False]
    assert why_unfinished(config) == "an extension runs until 2999-03-05 18:00 Europe/Paris"
    course.run("extend", "none", "--entrant", "ada@x.org")
    saved = SavedUploads(config.output)
    upload = saved.save(Upload("Ada", "b.py", "", "", False), course.file)
    assert why_open(config) is None
    assert "has yet to check 1 upload" in why_unfinished(config)
    saved.remove(upload)
    assert why_unfinished(config) == "some of its games have not been played"
    course.begin()
    assert why_unfinished(config) is None


def test_an_entrant_whose_uploads_all_failed_is_told_from_one_who_sent_nothing(course):
    course.begin()
    course.enrol(SAM, TWIN, ADA)
    course.submit("Ada")
    for one in load_roster(course.config).entrants[1:]:
        keep_failed_check(course.config.output, one.key, "FAILED")
    assert [one.status for one in load_roster(course.config).entrants] == ["absent", "failed", "submitted"]
    listed = course.run("roster", "--missing").stdout
    assert "sam2@x.org  failed" in listed
    assert "ada@x.org" not in listed
    assert "of whom 2 have no bot" in listed


def test_a_tournament_on_a_leagues_file_warns_of_the_uploads_that_wait(course):
    course.file.write_text(course.file.read_text() + "bots: [builtin:random, builtin:greedy]\n")
    course.begin()
    saved = SavedUploads(course.config.output)
    upload = saved.save(Upload("Ada", "b.py", "", "", False), course.file)
    assert 'the last uploads of "Ada" are not checked' in course.run("tournament", "--dry-run").stderr
    saved.remove(upload)
    assert course.run("tournament", "--dry-run").stderr == ""


@pytest.mark.parametrize("sandbox", ["required", "off"])
def test_a_dry_run_says_that_uploads_have_no_sandbox_only_if_that_is_so(course, sandbox, tmp_path):
    course.file.write_text(course.file.read_text() + f"bots: [builtin:random]\nsandbox: {sandbox}\n")
    course.begin()
    (tmp_path / "b.py").write_text("print('ready')\n")
    with open_run(replace(course.config, sandbox="off")) as run:
        run.add({"Ada": Entry("Ada", tmp_path / "b.py")})
        packed = pack(run.snapshots["Ada"])
    Submissions(course.config.output).put(Submission("Ada", "k", "2027-01-01", False, "b.py", b"x", packed))
    result = course.run("tournament", "--dry-run")
    assert "Bots: Ada" in result.stdout
    assert ("can do all that you can" in result.stderr) == (sandbox == "off")


@pytest.mark.parametrize(
    ("keys", "read", "exposed"),
    [
        ("roster: ../data/class.csv", "data", "the roster"),
        ("roster: ../data/class.csv", "data/class.csv", "the roster"),
        ("", "settings", "the leagues' tokens and keys"),
        ("  - {from: ../stages/semi.yaml}", "data", "the roster"),
        ("  - {from: ../stages/semi.yaml}", "stages/first.yaml", "the file of an earlier stage"),
    ],
)
def test_no_bot_is_granted_the_roster_the_tokens_or_an_earlier_stage(course, tmp_path, keys, read, exposed):
    files = {
        "data/class.csv": "name\nAda\n",
        "weights/w.bin": "",
        "settings/other.json": "",
        "stages/first.yaml": "game: remainder\nroster: ../data/class.csv\nbots: [builtin:random, builtin:greedy]\n",
        "stages/semi.yaml": "game: remainder\nbots: [{from: first.yaml}]\n",
        "final/b.py": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)

    def load(granted):
        file = tmp_path / "final/final.yaml"
        file.write_text(f"game: remainder\nbots:\n  - {{path: b.py, read: [../{granted}]}}\n{keys}\n")
        return load_config(file, league=True)

    assert load("weights").entries[0].grants.read
    with pytest.raises(SettingError, match=f"which exposes {exposed}"):
        load(read)
