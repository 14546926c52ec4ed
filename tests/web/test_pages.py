"""The league's pages for entrants and for the organiser, in a real browser."""

from playwright.sync_api import expect

from tests.waiting import wait_for
from tests.web.leagues import ADMIN, PLAIN, RAISES, TOKEN
from tests.web.pages import (
    NAME,
    PHONE,
    add_key,
    button,
    expect_only_failed_requests,
    fill_in,
    fits,
    press,
    row_of,
    send_file,
    sign_in_as_organiser,
    wake_until,
)

WORDS_ON_TWO_LINES = """(command) => [...command.children].filter((word) => {
  const range = document.createRange();
  range.selectNodeContents(word);
  return range.getClientRects().length > 1;
}).map((word) => word.textContent)"""


def test_an_entrant_submits_the_starter_finds_the_verdict_on_return_and_reads_its_debug_output(league, open_page):
    page = open_page(f"{league.url}#/submit", **PHONE)
    with page.expect_download() as download:
        page.get_by_role("link", name="Python").click()
    assert page.locator(".command").evaluate(WORDS_ON_TWO_LINES) == []
    held = []
    page.route("**/bots?*filename=*", lambda route: held.append(route), times=1)
    send_file(page, b"print('<b>thinking</b>')\n" + download.value.path().read_bytes(), NAME)
    page.get_by_role("link", name="Rules", exact=True).click()
    expect(page.locator(".prose").first).to_be_visible()
    page.get_by_role("link", name="Submit", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("Building it")
    page.get_by_role("link", name="Rules", exact=True).click()
    with page.expect_response("**/bots?*filename=*"):
        held[0].continue_()
    page.get_by_role("link", name="Submit", exact=True).click()
    expect(page.locator(".receipt h2")).to_have_text(f"{NAME} is in the league")
    expect(page.locator(".receipt")).to_be_in_viewport()
    assert fits(page)

    league.wait_for_rating(NAME)
    page.get_by_role("link", name="See how it does").click()
    page.locator("a.watch").first.click()
    expect(page.locator(".output")).to_have_text("<b>thinking</b>")
    assert all(address.startswith(league.url) for address in page.requested)

    league.submit(NAME, token=ADMIN)
    page.route("**/bots/chatter?*", lambda route: route.abort(), times=1)
    page.reload()
    press(page, "Try again")
    expect(page.get_by_text("The present version of")).to_be_visible()
    league.ask("POST", "bots/key", token=ADMIN, name=NAME)
    page.reload()
    expect(page.get_by_text("key for it is no longer right")).to_be_visible()
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.locator(".board")).to_be_visible()
    expect(page.get_by_text("Debug output")).to_have_count(0)
    expect_only_failed_requests(page)


def test_a_shared_computer_asks_before_it_replaces_a_bot_and_can_forget_its_keys(league, open_page):
    page = open_page(f"{league.url}#/submit")
    page.get_by_label("Token").fill(TOKEN)
    send_file(page, PLAIN)
    expect(page.locator("form").first.get_by_label("Name")).to_be_focused()
    send_file(page, PLAIN, "alice")
    expect(page.locator(".receipt h2")).to_have_text("alice is in the league")
    expect(page.locator(".receipt")).to_be_in_viewport()

    page.reload()
    send_file(page, RAISES)
    expect(page.locator(".question")).to_contain_text("Replace alice?")
    press(page, "Keep it")
    assert sum("filename=" in address for address in page.requested) == 1
    send_file(page, PLAIN + b"# newer\n", "Alice", "bot (1).py")
    press(page, "Replace it")
    expect(page.locator(".receipt")).to_contain_text("It has replaced the earlier version.")
    expect(page.locator(".rows li")).to_contain_text(["bot (1).py"])
    expect(page.locator(".rows .name")).to_have_text(["alice"])

    press(page, "Withdraw")
    press(page, "Really withdraw?")
    expect(page.locator(".receipt")).to_have_count(0)
    send_file(page, RAISES)
    press(page, "Replace it")
    expect(page.locator(".receipt")).to_contain_text("ValueError: my-secret-plan")
    expect(page.locator(".receipt .note")).to_have_text("The earlier version is still withdrawn.")

    fill_in(page, b"", "ALICE")
    page.get_by_label("Token").fill(ADMIN)
    press(page, "Check and submit")
    press(page, "Replace it")
    expect(page.get_by_text("The file is empty.")).to_be_visible()
    expect(page.get_by_label("Token")).to_have_value(TOKEN)
    assert ADMIN not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")

    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    press(other_tab, "Forget this computer’s keys")
    press(other_tab, "Really forget them?")
    for tab in (other_tab, page):
        expect(tab.get_by_label("Token")).to_be_empty()
        expect(tab.locator("form").first.get_by_label("Name")).to_be_empty()
    send_file(page, PLAIN, "alice")
    expect(page.get_by_role("alert").filter(has_text="is taken")).to_be_visible()
    expect_only_failed_requests(page)


def test_the_organisers_changes_reach_an_entrants_open_page_and_the_other_way_round(league, open_page):
    page, entrant = open_page(f"{league.url}#/organiser", **PHONE), open_page(f"{league.url}#/submit")
    page.get_by_label("token").fill(TOKEN)
    press(page, "Sign in")
    expect(page.get_by_role("alert")).to_have_text("That is not the organiser's token.")
    sign_in_as_organiser(page)
    expect(row_of(page, "greedy")).to_be_visible()
    add_key(entrant, "lost", league.submit("lost")["key"])
    row, own = row_of(page, "lost"), row_of(entrant, "lost")
    wake_until(row)
    press(row, "New key")
    press(row, "End the old key?")
    key = row.get_by_role("textbox").input_value()
    wake_until(own.get_by_text("This key is no longer right"))
    entrant.get_by_text("I have the key of a bot").click()
    add_key(entrant, "lost", key)
    fill_in(entrant, PLAIN, "half typed")

    press(page, "Close submissions")
    try:
        wake_until(entrant.get_by_text("The organiser has closed submissions."))
        expect(own.get_by_role("button")).to_have_text(["Source", "Key"])
    finally:
        press(page, "Open submissions")
        wait_for(lambda: league.get("league.json")["open"])
    wake_until(button(own, "Withdraw"))
    expect(entrant.locator("form").first.get_by_label("Name")).to_have_value("half typed")
    press(own, "Withdraw")
    press(own, "Really withdraw?")
    wake_until(button(row, "Bring back"))
    expect(row.get_by_role("textbox")).to_have_value(key)
    assert fits(page)
    expect_only_failed_requests(page)
    expect_only_failed_requests(entrant)
