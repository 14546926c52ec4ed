"""A league whose referee is a program."""

from playwright.sync_api import expect

from tests.hosting.referee_program.contests import write_contest
from tests.web.leagues import NO_PAUSES, Server


def test_a_league_takes_a_bot_goes_on_beside_one_that_breaks_the_referee_and_offers_no_play(tmp_path, open_page):
    write_contest(tmp_path, {"abuser": "echo nonsense", "low": "echo 2"}).rename(tmp_path / "league.yaml")
    with Server(tmp_path, patch=NO_PAUSES) as server:
        server.submit("high", b"print(9)\n")
        board = server.wait_for_field("abuser", "high", "low")
        assert [(row["bot"], row["void"]) for row in board["standings"]] == [("high", 2), ("low", 2), ("abuser", 4)]
        page = open_page(server.url)
        expect(page.get_by_role("link", name="Enter a bot")).to_be_visible()
        expect(page.locator("[href^='#/play']")).to_have_count(0)
        page.get_by_role("link", name="high", exact=True).click()
        expect(page.get_by_text("From the referee")).to_be_visible()
        expect(page.locator("[href^='#/play']")).to_have_count(0)
        page.close()
