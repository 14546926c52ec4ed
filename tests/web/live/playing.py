"""What a person does on the pages of live games."""

from playwright.sync_api import expect

from tests.web.pages import press

# Clicks at random on the board until the game is over. tests/reports/test_boards.py tries real taps.
PLAY_ON = """async () => {
  while (!document.querySelector(".live[data-state=over]")) {
    const live = document.querySelector(".live[data-state=yours]");
    const buttons = [...(live?.querySelectorAll(".board button:enabled:not([aria-disabled=true])") ?? [])];
    (buttons.find((one) => one.matches(".primary")) ?? buttons.at(Math.random() * buttons.length))?.click();
    await new Promise((wake) => setTimeout(wake));
  }
}"""


def choose(page, game, against):
    page.get_by_role("radio", name=game).check()
    page.get_by_role("radio", name=against).check()


def start(page, game, against, button):
    choose(page, game, against)
    press(page, button)


def headline(page):
    return page.locator("main h2.title")


def table_of(page):
    page.wait_for_url("**/table/*")
    return page.url.rpartition("/")[2]


def invite(league, page, game, seats=2):
    """Open a game for friends on `page`. They join over sockets, and are returned once it has begun."""
    choose(page, game, "A friend")
    if seats > 2:
        page.get_by_label("Players").select_option(str(seats))
    press(page, "Get a link")
    friends = [league.join(table_of(page), name=name) for name in ("Ann", "Bob")[: seats - 1]]
    for friend in friends:
        friend.until(lambda view: view["picture"])
    expect(page.locator(".board")).to_be_visible()
    return friends
