"""A league is killed after it has stored a first submission, and before it answers."""

from playwright.sync_api import expect

from tests.web.leagues import BOTS, PLAIN, QUICK, TOKEN
from tests.web.pages import press, send_file

DIES_ON_STORING_TWO = """
import asyncio, os
from arena.league.bot_registry import BotRegistry
enter, entered = BotRegistry.enter, []
async def enter_and_die(*arguments):
    entered.append(await enter(*arguments))
    if len(entered) == 2:
        os.kill(os.getppid(), 9)
        os.kill(os.getpid(), 9)
    await asyncio.Event().wait()
BotRegistry.enter = enter_and_die
"""


def test_the_command_and_the_page_can_each_send_their_bot_again(serve, tmp_path, arena, open_page):
    env = {"XDG_CONFIG_HOME": str(tmp_path / "home"), "no_proxy": "*"}
    with serve(tmp_path, patch=DIES_ON_STORING_TWO, name="league", **QUICK) as first:
        page = open_page(f"{first.url}#/submit")
        send_file(page, PLAIN, "paula")
        submit = ["submit", BOTS / "honest" / "plain.py", first.url, "--token", TOKEN, "--name", "carl"]
        assert "no answer" in arena(*submit, code=3, env=env).stderr
        expect(page.get_by_text("The league is not answering")).to_be_visible()
        first.process.communicate()
    with serve(tmp_path, "--port", first.url.rpartition(":")[2].strip("/")) as second:
        for name in ("carl", "paula"):
            assert "is taken" in second.submit(name, status=403)["detail"]
        send_file(page, PLAIN)
        press(page, "Replace it")
        assert "carl is in the league" in arena(*submit, env=env).stdout
        expect(page.locator(".receipt h2")).to_have_text("paula is in the league", timeout=60_000)
    assert all("Failed to load resource" in error for error in page.errors)
    page.errors.clear()


def test_a_key_that_could_be_guessed_is_not_kept(league):
    query = {"name": "weak", "filename": "bot.py", "keep_key": "true"}
    assert len(league.ask("POST", "bots", 200, TOKEN, "password", PLAIN, **query)["key"]) == 32
