"""What a person does on the league's pages."""

from contextlib import suppress

from playwright.sync_api import TimeoutError as BrowserTimeout

from tests.waiting import wait_for
from tests.web.leagues import ADMIN, TOKEN

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True}
NAME = "<img src=x onerror=alert(1)>"
_SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  Object.defineProperty(document, "visibilityState", { value: value ? "hidden" : "visible", configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def fill_in(page, data, name=None, filename="bot.py"):
    """Choose a file. With a name, also type that and the entrants' token."""
    if name:
        page.locator("form").first.get_by_label("Name").fill(name)
        page.get_by_label("Token").fill(TOKEN)
    page.locator("[type=file]").set_input_files({"name": filename, "mimeType": "text/plain", "buffer": data})


def send_file(page, *fields):
    fill_in(page, *fields)
    press(page, "Check and submit")


def sign_in_as_organiser(page):
    page.get_by_label("Organiser’s token").fill(ADMIN)
    press(page, "Sign in")


def add_key(page, name, key):
    page.get_by_text("I have the key of a bot").click()
    page.get_by_label("Name of the bot").fill(name)
    page.get_by_label("Key", exact=True).fill(key)
    press(page, "Add it")


def row_of(page, name):
    return page.locator(".rows li").filter(has=page.get_by_text(name, exact=True))


def sleep(page):
    page.evaluate(_SET_HIDDEN, True)


def wake_until(locator):
    """Bring its page into view, which makes it ask the league at once, until `locator` is there."""

    def wake():
        locator.page.evaluate(_SET_HIDDEN, False)
        # Each waking makes several requests, which need time to be answered.
        with suppress(BrowserTimeout):
            locator.first.wait_for(state="attached", timeout=500)
        return locator.count()

    wait_for(wake)


def expect_only_failed_requests(page):
    """Close a page whose console may have the browser's notes of requests that failed, and nothing else."""
    page.close()
    page.errors[:] = [error for error in page.errors if "Failed to load resource" not in error]
