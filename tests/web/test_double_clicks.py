"""A double click on any button of the entrant's and the organiser's pages does what one click does."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.web.leagues import ADMIN, PLAIN, QUICK
from tests.web.pages import button, expect_only_failed_requests, fill_in, row_of, sign_in_as_organiser


class Clicker:
    """Double-clicks on a page, and checks at the end that it sent just what was expected and left no button out."""

    def __init__(self, page):
        self.page, self.sent, self.expected, self.seen, self.clicked = page, [], [], set(), set()
        page.on("request", self._note)
        page.on("download", lambda download: self.sent.append(download.suggested_filename))

    def _note(self, request):
        if request.method != "GET":
            self.sent.append(f"{request.method} {urlsplit(request.url).path}")

    def twice(self, name, *sends, within=None, then=None):
        """With `then`, the second click comes only when the first has put that button on the page."""
        target = button(within or self.page, name).first
        target.wait_for()
        self.seen.update((within or self.page.locator("main")).locator("button").all_text_contents())
        self.clicked.add(name)
        self.expected += sends
        target.click()
        if then:
            button(self.page, then).first.hover()
        self.page.mouse.down(click_count=2)
        self.page.mouse.up(click_count=2)

    def confirm(self, name, question, *sends, within=None):
        self.twice(name, within=within)
        self.twice(question, *sends, within=within)

    def finish(self, elsewhere=()):
        expect_only_failed_requests(self.page)
        assert sorted(self.sent) == sorted(self.expected)
        assert self.seen <= {*self.clicked, *elsewhere, "Copied"}


@pytest.fixture(scope="module")
def contest(serve, tmp_path_factory):
    folder = tmp_path_factory.mktemp("contest")
    (folder / "class.csv").write_text("Name,Email\nAda,ada@private.test\n")
    with serve(folder, roster="class.csv", closes="2999-03-01 18:00 UTC", **QUICK) as server:
        yield server


def test_on_the_submit_page(league, open_page):
    page = open_page(f"{league.url}#/submit")
    clicker = Clicker(page)
    page.get_by_role("link", name="Python").dblclick()
    clicker.expected.append("bot.py")
    fill_in(page, PLAIN, "twice", "mine.py")
    clicker.twice("Check and submit", "POST /bots")
    clicker.twice("Copy")
    clicker.twice("Source", "mine.py")
    clicker.twice("Key")
    key = row_of(page, "twice").get_by_role("textbox").input_value()
    fill_in(page, PLAIN)
    clicker.twice("Check and submit", then="Replace it")
    clicker.twice("Keep it", then="Check and submit")
    page.route("**/bots?*filename=*", lambda route: None)
    clicker.twice("Check and submit")
    clicker.twice("Replace it", "POST /bots", then="Stop waiting")
    clicker.twice("Stop waiting", then="Check and submit")
    page.get_by_text("I have the key of a bot").dblclick()
    page.get_by_label("Name of the bot").fill("twice")
    page.get_by_label("Key", exact=True).fill(key)
    clicker.twice("Add it")
    expect(page.get_by_label("Name of the bot")).to_be_empty()
    clicker.confirm("Withdraw", "Really withdraw?", "PATCH /bots")
    expect(page.locator(".rows .tag")).to_have_text("withdrawn")

    page.get_by_role("link", name="Organiser").click()
    sign_in_as_organiser(page)
    clicker.confirm("New key", "End the old key?", "POST /bots/key", within=row_of(page, "twice"))
    expect(page.get_by_text("Give this to its author.")).to_be_visible()
    league.ask("POST", "bots/key", token=ADMIN, name="twice")
    page.get_by_role("link", name="Submit", exact=True).click()
    clicker.confirm("Forget", "Really forget its key?")
    expect(page.locator(".rows li")).to_have_count(0)
    clicker.confirm("Forget this computer’s keys", "Really forget them?")
    expect(page.get_by_label("Token")).to_be_empty()
    clicker.finish(elsewhere={"Bring back"})


def test_on_the_pages_of_a_league_with_a_roster(contest, open_page):
    page = open_page(f"{contest.url}#/submit")
    clicker = Clicker(page)
    page.get_by_label("Personal token").fill(contest.get("roster", token=ADMIN)["entrants"][0]["token"])
    clicker.twice("Sign in", then="Sign out")
    fill_in(page, PLAIN)
    clicker.twice("Check and submit", "POST /bots")
    expect(page.locator(".receipt h2")).to_have_text("Ada is in the league")
    fill_in(page, b"")
    clicker.twice("Check and replace my bot", "POST /bots")
    expect(page.get_by_text("The file is empty.")).to_be_visible()
    clicker.twice("Sign out", then="Sign in")

    page.get_by_role("link", name="Organiser").click()
    page.get_by_label("Organiser’s token").fill(ADMIN)
    clicker.twice("Sign in", then="Close submissions")
    clicker.twice("Close submissions", "PUT /submissions", then="Open submissions")
    clicker.twice("Open submissions", "PUT /submissions", then="Close submissions")
    clicker.twice("Download tokens", "tokens.csv")
    clicker.twice("Source", "bot.py")
    row = page.locator(".roster li")
    clicker.twice("Token")
    clicker.twice("Copy")
    clicker.confirm("New token", "End the old token?", "POST /roster/token")
    expect(row).to_contain_text("The old token no longer works.")
    clicker.twice("Extension")
    row.get_by_label("New deadline").fill("2999-03-02 09:00")
    clicker.twice("Extend", "PUT /deadline", within=row)
    expect(row.locator("form")).to_have_count(0)
    clicker.twice("Extension")
    clicker.twice("Remove the extension", "PUT /deadline", within=row)
    expect(row.locator("form")).to_have_count(0)
    clicker.confirm("Withdraw", "Really withdraw?", "PATCH /bots")
    clicker.twice("Bring back", "PATCH /bots", then="Withdraw")
    expect(button(page, "Withdraw")).to_be_visible()
    clicker.finish()
