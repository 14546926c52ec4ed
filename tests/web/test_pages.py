"""The league's pages, in a real browser."""

from playwright.sync_api import expect

from tests.web.leagues import ADMIN, RAISES, TOKEN
from tests.web.pages import NAME, PHONE, fits, press, send_file


def test_an_entrant_submits_the_starter_watches_it_get_rated_and_reads_its_debug_output(league, open_page):
    viewer, page = open_page(league.url), open_page(f"{league.url}#/submit", **PHONE)
    with page.expect_download() as download:
        page.get_by_role("link", name="Python").click()
    starter = download.value.path().read_bytes()
    page.locator("form").first.get_by_label("Name").fill(NAME)
    page.get_by_label("Token").fill(TOKEN)
    send_file(page, RAISES)
    expect(page.locator(".verdict")).to_contain_text("ValueError: my-secret-plan")
    send_file(page, starter)
    expect(page.locator(".verdict h2")).to_have_text(f"{NAME} is in the league")
    page.reload()
    send_file(page, b"print('<b>thinking</b>')\n" + starter)
    expect(page.locator(".verdict[data-accepted]")).to_be_visible()
    assert fits(page)

    games = league.wait_for_rating(NAME)["games"]
    expect(viewer.locator(".standings tr", has_text=NAME).locator("td.wider").first).to_have_text(str(games))
    page.get_by_role("link", name="See how it does").click()
    page.locator("a.watch").first.click()
    expect(page.locator(".output")).to_have_text("<b>thinking</b>")
    viewer.goto(page.url)
    expect(viewer.locator(".board")).to_be_visible()
    expect(viewer.locator(".output")).to_have_count(0)
    assert all(address.startswith(league.url) for address in page.requested)


def test_the_organiser_signs_in_reissues_withdraws_and_closes(league, open_page):
    league.submit("lost")
    page = open_page(f"{league.url}#/organiser", **PHONE)
    page.get_by_label("token").fill(TOKEN)
    press(page, "Sign in")
    expect(page.get_by_role("alert")).to_have_text("That is not the organiser's token.")
    assert "401" in page.errors.pop()
    page.get_by_label("token").fill(ADMIN)
    press(page, "Sign in")
    row = page.locator(".rows li", has_text="lost")
    press(row, "New key")
    press(row, "End the old key?")
    key = row.get_by_role("textbox").input_value()
    press(row, "Withdraw")
    press(row, "Really withdraw?")
    expect(row.locator(".tag")).to_have_text("withdrawn")
    assert league.get("bots", name="lost", key=key)[0]["state"] == "withdrawn"
    press(page, "Close submissions")
    expect(page.get_by_text("Submissions are closed")).to_be_visible()
    league.submit("late", status=403)
    press(page, "Open submissions")
    expect(page.get_by_text("Submissions are open")).to_be_visible()
    assert fits(page)
