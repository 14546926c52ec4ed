"""A live game's page when its connection is cut or hangs, and when it sleeps and wakes."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.waiting import wait_for
from tests.web.live.playing import headline, invite, start, table_of
from tests.web.live.relay import Relay
from tests.web.pages import press

SMALL_PHONE = {"viewport": {"width": 390, "height": 480}}


@pytest.fixture
def relay(league):
    with closing(Relay(league.http.base_url.port)) as relay:
        yield relay


@pytest.fixture
def page(open_page, relay):
    page = open_page(f"{relay.url}#/play", **SMALL_PHONE)
    page.clock.install()
    yield page
    page.errors[:] = [error for error in page.errors if not error.startswith("WebSocket connection")]


def stop_clock(page):
    """No timer of the page fires from now on, unless the test moves its clock."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)


def wake(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def lost(page):
    return page.get_by_text("The connection is lost")


def test_a_move_on_a_hung_connection_shows_that_it_waits_and_is_played_once_it_can_be(league, relay, page):
    [friend] = invite(league, page, "Modulo")
    relay.hang()
    for key in (2, 5, 9, "lay"):
        page.locator(f'.board [data-key="{key}"]').click()
    page.evaluate("scrollBy(0, document.querySelector('.board').getBoundingClientRect().bottom - innerHeight)")
    page.clock.fast_forward(5000)
    expect(headline(page)).to_have_text("Sending your move…")
    for status in (headline(page), lost(page)):
        expect(status).to_be_in_viewport(ratio=1)
    relay.mend()
    page.clock.fast_forward(60_000)
    expect(headline(page)).to_have_text("Waiting for Ann")
    expect(lost(page)).to_be_hidden()
    friend.move("6,7,8")
    places = friend.until(lambda view: view["step"] == 1)["picture"]["places"]
    assert [cards[1 - friend.view["seat"]] for cards, _, _ in places] == [2, 5, 9]
    expect(page.get_by_text("Round 2 of 5")).to_be_visible()


@pytest.mark.parametrize("fault", ["cut", "hang"])
def test_leave_is_sent_when_the_connection_is_back_even_after_a_reload(league, relay, page, fault):
    [friend] = invite(league, page, "Remainder")
    getattr(relay, fault)()
    press(page, "Leave")
    press(page, "Really leave?")
    page.clock.fast_forward(5000)
    expect(page.get_by_text("The others will be told when the connection is back")).to_be_visible()
    assert league.get(f"tables/{friend.table}")["status"] == "playing"
    relay.mend()
    if fault == "cut":
        page.reload()
    else:
        page.clock.fast_forward(60_000)
        page.wait_for_url("**/play")
    assert friend.until(lambda view: view["status"] == "over")["ending"] == "Guest left the game."


def test_a_page_that_wakes_reconnects_with_no_wait_and_shows_who_left_meanwhile(league, relay, page):
    ann, bob = invite(league, page, "TwoOrMore", 3)
    stop_clock(page)
    relay.cut()
    expect(lost(page)).to_be_visible()
    ann.send(leave=True)
    bob.until(lambda view: view["left"])
    relay.mend()
    wake(page)
    expect(page.locator(".news")).to_have_text("Ann has left the game.")
    bob.socket.close()
    expect(page.locator(".news")).to_have_text("Ann has left the game. Bob is not connected.")


def test_a_page_that_wakes_finds_out_that_its_socket_died_while_it_slept(league, relay, page):
    [friend] = invite(league, page, "Modulo")
    relay.hang()
    relay.mend()
    friend.send(leave=True)
    wake(page)
    wait_for(lambda: page.clock.run_for(1000) or headline(page).inner_text() == "Ann left the game.")
    expect(page.get_by_role("button", name="Rematch")).to_have_count(0)


def test_a_page_that_was_paired_with_a_hung_one_waits_for_the_next_person_and_can_rejoin(league, relay, page):
    hung = league.join(game="modulo", against="anyone", confirm=True, name="Hung")
    start(page, "Modulo", "Anyone", "Find an opponent")
    expect(page.get_by_text("Checking that all are here")).to_be_visible()
    assert table_of(page) == hung.table
    hung.send(leave=True)
    expect(page.get_by_text("Waiting for 1 more player")).to_be_visible()
    other = league.join(game="modulo", against="anyone", name="Ann")
    assert sorted(other.turn()["names"]) == ["Ann", "Guest"]
    expect(page.locator(".board")).to_be_visible()
    relay.cut()
    page.reload()
    expect(lost(page)).to_be_visible()
    page.get_by_role("link", name="Play", exact=True).click()
    expect(page.get_by_role("link", name="Rejoin")).to_be_visible()
    other.send(leave=True)
