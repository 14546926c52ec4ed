"""A real league with a roster or a deadline. Its clock is a file, and another file holds its checks back."""

import http.client
import signal
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from arena.cli import arena
from arena.config.load import load_config
from arena.league.deadline import why_unfinished
from tests.waiting import wait_for
from tests.web.leagues import ADMIN, NO_PAUSES, PLAIN, QUICK, TOKEN

CONTROLS = """
import asyncio, datetime, pathlib
from arena.league import deadline, limits
from arena.league.submission_queue import SubmissionQueue
folder = pathlib.Path({folder!r})
class Clock(datetime.datetime):
    def now(zone):
        return datetime.datetime.fromisoformat((folder / "clock").read_text())
deadline.datetime = Clock
limits.WRONG_TOKEN_DELAY = 0.01
build = SubmissionQueue._build
async def build_when_allowed(*arguments):
    while (folder / "hold").exists():
        await asyncio.sleep(0.02)
    return await build(*arguments)
SubmissionQueue._build = build_when_allowed
"""
ROSTER = "First name;Last name;Email;Mark\nAda;<b>King;ada@private.test;secret-mark\nSam;Lee;s1@private.test\n"
CLOSES, BEFORE, AFTER = "2020-03-01 18:00 Europe/Paris", "2020-03-01 16:59Z", "2020-03-01 17:00:01Z"
ADA = "Ada <b>King"


def set_clock(folder, time):
    (folder / "clock.new").write_text(time)
    (folder / "clock.new").replace(folder / "clock")


@pytest.fixture
def start(serve, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))
    (tmp_path / "class.csv").write_text(ROSTER)
    set_clock(tmp_path, BEFORE)
    patch = NO_PAUSES + CONTROLS.format(folder=str(tmp_path))
    return lambda **more: serve(tmp_path, patch=patch, bots=["builtin:random"], closes=CLOSES, **QUICK | more)


def begin_upload(server, token, source, unsent=0):
    connection = http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=60)
    headers = {"Authorization": f"Bearer {token}", "Content-Length": str(len(source))}
    connection.request("POST", "/bots?filename=bot.py", source[: len(source) - unsent], headers)
    return connection


def test_a_class_goes_through_its_deadline_and_a_kill_with_nothing_lost_and_nothing_shown(start, tmp_path, open_page):
    with start(roster="class.csv") as server:
        (tmp_path / "class.csv").write_text(f"{ROSTER}Sam;Lee;s2@private.test\n")
        ada, sam, twin = (one["token"] for one in server.get("roster", token=ADMIN)["entrants"])
        for status in [401] * 10 + [429]:
            server.submit("x", status=status, token=TOKEN)
        server.get("roster", 401, token=ada)

        page = open_page(f"{server.url}#/submit", timezone_id="Asia/Tokyo", viewport={"width": 390, "height": 800})
        expect(page.locator(".deadline-banner")).to_contain_text(CLOSES)
        expect(page.locator(".deadline-banner")).to_contain_text("02:00 in your time zone (Asia/Tokyo)")
        page.get_by_label("Personal token").fill(ada)
        page.get_by_role("button", name="Sign in").click()
        page.locator("[type=file]").set_input_files({"name": "bot.py", "mimeType": "text/plain", "buffer": PLAIN})
        page.get_by_role("button", name="Check and submit").click()
        expect(page.locator(".receipt h2")).to_have_text(f"{ADA} is in the league", timeout=60_000)
        expect(page.get_by_role("button", name="Check and replace my bot")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.get_by_role("button", name="Sign out").click()
        assert ada not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
        expect(page.locator(".receipt")).to_have_count(0)
        page.close()
        server.get("bots/source", 403, token=sam, name=ADA)

        (tmp_path / "hold").touch()
        newer = PLAIN + b"# newer\n"
        for count, source in enumerate([PLAIN, newer], 1):
            in_time = begin_upload(server, sam, source)
            wait_for(lambda count=count: len(list(server.output.glob(".uploads/[0-9]*"))) == count)
            in_time.close()
        straddling = begin_upload(server, twin, PLAIN, unsent=1)
        wait_for(lambda: server.get("entrant", token=twin)["checking"])
        set_clock(tmp_path, AFTER)
        straddling.send(PLAIN[-1:])
        assert b"The end of this upload came after that" in straddling.getresponse().read()
        straddling.close()
        server.stop(signal.SIGKILL)
    config = load_config(server.file, league=True)
    assert "2 uploads that arrived in time" in why_unfinished(config)

    (tmp_path / "hold").unlink()
    with start(roster="class.csv") as server:
        assert CLOSES in server.submit("x", status=403, token=ada)["detail"]
        server.ask("PATCH", "bots", 403, ada, body={"withdrawn": True}, name=ADA)
        page = open_page(f"{server.url}#/organiser")
        page.get_by_label("Organiser’s token").fill(ADMIN)
        page.get_by_role("button", name="Sign in").click()
        row = page.locator(".roster li", has_text="s2@private.test")
        expect(row).to_contain_text("not submitted")
        row.get_by_role("button", name="Extension").click()
        row.get_by_label("New deadline").fill("2020-03-02 09:00")
        row.get_by_role("button", name="Extend", exact=True).click()
        expect(row).to_contain_text("may submit until 2020-03-02 09:00 Europe/Paris")
        page.close()

        reissued = CliRunner().invoke(arena, ["roster", str(server.file), "--reissue", "Sam Lee 2", "--format", "csv"])
        server.submit("x", status=401, token=twin)
        twin = reissued.stdout.splitlines()[1].split(",")[1]
        (tmp_path / "mine.py").write_bytes(PLAIN)
        sent = CliRunner().invoke(arena, ["submit", str(tmp_path / "mine.py"), server.url, "--token", twin])
        assert "Sam Lee 2 is in the league" in sent.stdout
        server.submit("x", status=403, token=sam)
        wait_for(lambda: why_unfinished(config) is None)
        server.wait_for_field("random", ADA, "Sam Lee", "Sam Lee 2")
        assert server.get("bots/source", token=sam, name="Sam Lee") == newer
        public = [server.http.get(path).content for path in ("", "league.json", "overview.json", "games.json")]
    public += [path.read_bytes() for path in server.output.rglob("*") if path.is_file()]
    everything = b"".join(public) + (server.banner + server.errors.read_text()).encode()
    assert not [secret for secret in ("private.test", "secret-mark", ada, sam, twin) if secret.encode() in everything]


def test_a_deadline_needs_no_roster(start, tmp_path):
    with start() as server:
        key = server.submit("early")["key"]
        set_clock(tmp_path, AFTER)
        assert server.get("league.json")["closed"] == f"Submissions closed at {CLOSES}."
        server.submit("late", status=403)
        server.ask("PATCH", "bots", 403, key=key, body={"withdrawn": True}, name="early")
        server.ask("PUT", "deadline", 401, TOKEN, body={"until": "2020-03-02 09:00"})
        server.ask("PUT", "deadline", token=ADMIN, body={"until": "2020-03-02 09:00", "name": "early"})
        server.submit("late", status=403)
        server.ask("PATCH", "bots", key=key, body={"withdrawn": True}, name="early")
        server.ask("PUT", "deadline", token=ADMIN, body={"until": "2020-03-02 08:00"})
        assert server.get("league.json")["closes"]["text"] == "2020-03-02 08:00 Europe/Paris"
        server.submit("late", b"", status=422)
        assert not list(server.output.glob(".uploads/*"))
