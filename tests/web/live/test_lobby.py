"""Choosing a game and an opponent, rematches, and a double click on each button, in a real browser."""

from playwright.sync_api import expect

from tests.waiting import wait_for
from tests.web.live.playing import PLAY_ON, choose, headline, invite, start, table_of
from tests.web.pages import press


def twice(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).dblclick(delay=40)


def seats_taken(page):
    return [url for url in page.requested if url.endswith(("/tables", "/rematch"))]


def test_bots_are_listed_once_from_the_easiest_and_an_unknown_one_is_not_replaced(league, open_page):
    page = open_page(f"{league.url}#/play/nobody")
    expect(page.get_by_text("No bot named “nobody” plays here")).to_be_visible()
    bots = page.locator(".bot-field option").all_inner_texts()
    assert bots[:5] == ["Choose a bot", "random (easy)", "greedy (medium)", "lookahead (hard)", "expert (hardest)"]
    assert not [bot for bot in bots[5:] if bot.split()[-1] in ("random", "greedy")]
    press(page, "Start the game")
    assert not seats_taken(page)
    page.goto(f"{league.url}#/play/random")
    expect(page.locator(".bot-field select")).to_have_value("builtin:random")


def test_a_double_click_on_any_button_against_a_bot_is_one_click(league, open_page):
    page = open_page(f"{league.url}#/play")
    page.get_by_label("You go").select_option("1st")
    twice(page, "Start the game")
    first = table_of(page)
    page.get_by_label("Speed").select_option("Instant")
    expect(headline(page)).to_have_text("Your move")
    page.locator('.divisor[data-key="1"]').dblclick()
    expect(page.locator('.live[data-step="2"]')).to_be_visible()
    twice(page, "Leave")
    expect(page.get_by_role("button", name="Really leave?")).to_be_visible()
    page.evaluate(PLAY_ON)
    twice(page, "Replay", "link")
    expect(page.locator(".controls")).to_be_visible()
    page.go_back()
    # Enter, pressed twice, is no double click.
    page.get_by_role("button", name="Play again").evaluate("button => [button.click(), button.click()]")
    expect(page.locator('.live[data-step="0"]')).to_be_visible()
    assert table_of(page) != first
    page.get_by_role("link", name="Play", exact=True).click()
    twice(page, "Rejoin", "link")
    press(page, "Leave")
    twice(page, "Really leave?")
    expect(page.get_by_role("button", name="Start the game")).to_be_visible()
    expect(page.get_by_role("link", name="Rejoin")).to_have_count(0)
    assert len(seats_taken(page)) == 2


def test_the_second_half_of_a_double_click_plays_no_move_in_the_next_position(league, open_page):
    page = open_page(f"{league.url}#/play")
    page.get_by_label("You go").select_option("1st")
    start(page, "TwoOrMore", "A bot", "Start the game")
    page.locator('[data-key="c3"]').click()
    expect(page.locator('.live[data-step="1"]')).to_be_visible()
    page.locator('[data-key="d4"]').dispatch_event("click", {"detail": 2})
    page.locator('[data-key="e5"]').click()
    expect(page.locator(".moves")).to_contain_text("Guest flips e5")


def test_friends_who_click_twice_get_one_game_and_one_rematch_with_the_seats_swapped(league, open_page):
    host = open_page(f"{league.url}#/play")
    host.get_by_label("Your name").fill("Ada 👨‍👩‍👧")
    choose(host, "Remainder", "A friend")
    twice(host, "Get a link")
    twice(host, "Copy")
    guest = open_page(host.url)
    twice(guest, "Join the game")
    for page in (host, guest):
        page.get_by_label("Speed").select_option("Instant")
        page.evaluate(f"void ({PLAY_ON})()")
    seated = league.get(f"tables/{table_of(host)}")["names"]
    assert sorted(seated) == ["Ada 👨‍👩‍👧", "Guest"]
    twice(host, "Rematch")
    expect(guest.locator(".news")).to_have_text("Ada 👨‍👩‍👧 wants a rematch.")
    twice(guest, "Rematch")
    for page in (host, guest):
        expect(page.locator('.live[data-step="0"]')).to_be_visible()
    assert league.get(f"tables/{table_of(guest)}")["names"] == seated[::-1]
    assert (host.url, len(seats_taken(host)), len(seats_taken(guest))) == (guest.url, 2, 1)


def test_anyone_is_never_ones_own_abandoned_seat(league, open_page):
    page = open_page(f"{league.url}#/play")
    tables = set()
    for way_out, role in (("Play", "link"), ("Cancel", "button")):
        choose(page, "Modulo", "Anyone")
        twice(page, "Find an opponent")
        expect(page.get_by_text("Waiting for 1 more player")).to_be_visible()
        tables.add(table_of(page))
        twice(page, way_out, role)
        wait_for(lambda: {league.get(f"tables/{table}")["status"] for table in tables} == {"over"})
    assert len(tables) == len(seats_taken(page)) == 2


def test_a_double_click_picks_one_card_and_lays_one_hand(league, open_page):
    page = open_page(f"{league.url}#/play")
    [friend] = invite(league, page, "Modulo")
    friend.move("2,3,4")
    for key in (9, 8, 7, "lay"):
        page.locator(f'.board [data-key="{key}"]').dblclick()
    expect(page.get_by_text("Round 2 of 5")).to_be_visible()
    expect(page.locator('.cards [aria-pressed="true"]')).to_have_count(0)
    friend.send(leave=True)
    twice(page, "New game", "link")
    expect(page.get_by_role("button", name="Get a link")).to_be_visible()
    assert len(seats_taken(page)) == 1
