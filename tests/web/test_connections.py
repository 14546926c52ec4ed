"""The league's pages when the connection is cut or hangs, and when the page sleeps."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.waiting import wait_for
from tests.web.leagues import ADMIN, PLAIN
from tests.web.pages import (
    button,
    expect_only_failed_requests,
    press,
    row_of,
    send_file,
    sign_in_as_organiser,
    sleep,
    wake_until,
)

NO_ANSWER = "The league is not answering. Try again in a moment."
FAULTS = {
    "cut": lambda route: route.abort(),
    "hung": lambda route: None,
    "behind a proxy with no league": lambda route: route.fulfill(status=502, body="<html>Bad Gateway"),
    "behind a network's sign-in page": lambda route: route.fulfill(body="<html>Sign in to use the Wi-Fi"),
}


def later_until(locator):
    """Move its page's clock on, past any time-out but a verdict's, until `locator` is there."""
    wait_for(lambda: locator.count() or locator.page.clock.fast_forward(10_000))


@contextmanager
def closed(league):
    league.ask("PUT", "submissions", token=ADMIN, body={"open": False})
    try:
        yield
    finally:
        league.ask("PUT", "submissions", token=ADMIN, body={"open": True})


@pytest.fixture
def page(open_page):
    """A blank page whose clock the test can move."""
    page = open_page("about:blank")
    page.clock.install()
    yield page
    expect_only_failed_requests(page)


def test_a_button_says_that_there_is_no_answer_and_works_again_afterwards(league, page):
    page.goto(f"{league.url}#/organiser")
    sign_in_as_organiser(page)
    for fault in FAULTS.values():
        page.route("**/submissions", fault)
        with page.expect_request("**/submissions"):
            press(page, "Close submissions")
        later_until(page.get_by_text(NO_ANSWER))
        expect(button(page, "Close submissions")).to_be_enabled()


@pytest.mark.parametrize("fault", ["cut", "hung"])
def test_a_page_that_failed_to_load_appears_when_the_league_is_back(league, page, fault):
    page.route("**/*.json", FAULTS[fault])
    page.goto(f"{league.url}#/submit")
    later_until(page.get_by_text("not answering"))
    page.route("**/overview.json", lambda route: route.continue_())
    later_until(page.get_by_text(NO_ANSWER))
    page.route("**/*.json", lambda route: route.continue_())
    page.clock.fast_forward(30_000)
    wake_until(button(page, "Check and submit"))


def test_an_upload_that_hangs_can_be_stopped_or_times_out_and_is_sent_again(league, page):
    page.goto(f"{league.url}#/submit")
    page.route("**/bots?*filename=*", FAULTS["hung"], times=2)
    with page.expect_request("**/bots?*filename=*"):
        send_file(page, PLAIN, "patient")
    press(page, "Stop waiting")
    expect(page.get_by_text("You stopped waiting.")).to_be_visible()
    with page.expect_request("**/bots?*filename=*"):
        press(page, "Check and submit")
    page.clock.fast_forward("01:00:00")
    expect(page.get_by_text(NO_ANSWER)).to_be_visible()
    press(page, "Check and submit")
    expect(page.locator(".receipt h2")).to_have_text("patient is in the league")


def test_a_list_goes_on_refreshing_after_a_request_that_hangs(league, page):
    page.goto(f"{league.url}#/organiser")
    sign_in_as_organiser(page)
    expect(row_of(page, "greedy")).to_be_visible()
    page.route("**/bots", FAULTS["hung"], times=1)
    with page.expect_request("**/bots"):
        page.clock.fast_forward(10_000)
    with closed(league):
        page.clock.fast_forward(30_000)
        wake_until(page.get_by_text("Submissions are closed"))


def test_a_page_asks_nothing_while_it_sleeps_and_is_fresh_as_soon_as_it_wakes(league, page):
    page.goto(f"{league.url}#/submit")
    expect(button(page, "Check and submit")).to_be_visible()
    sleep(page)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3600)
    asked = len(page.requested)
    with closed(league):
        page.clock.run_for(60_000)
        assert page.requested[asked:] == []
        wake_until(page.get_by_text("The organiser has closed submissions."))


def test_the_standings_come_first_and_stay_live_while_find_a_bot_has_the_cursor(league, page):
    league.wait_for_rating("greedy")
    overview = league.get("overview.json")
    overview["standings"] = [overview["standings"][0] | {"bot": f"pupil {number}"} for number in range(20)]
    overview |= {"bots": overview["bots"][:1] * 20, "pairs": [], "findings": ["Somebody is first."]}
    page.route("**/overview.json", lambda route: route.fulfill(json=overview))
    page.goto(league.url)
    page.get_by_label("Find a bot").press_sequentially("pupil 1")
    assert page.locator(".standings").bounding_box()["y"] < page.get_by_text("Somebody is first.").bounding_box()["y"]
    overview["standings"][0]["bot"] = "pupil 100"
    wake_until(page.get_by_role("link", name="pupil 100"))
    page.keyboard.type("00")
    expect(page.locator(".standings tbody .name")).to_have_text(["pupil 100"])
