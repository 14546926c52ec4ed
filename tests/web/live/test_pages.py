"""Play on the league's pages, in a real browser."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from tests.web.live.playing import PLAY_ON, start
from tests.web.pages import NAME, PHONE, fits, press

TAP = "(keys) => keys.forEach((key) => document.querySelector(`.board [data-key='${key}']`).click())"


@pytest.mark.parametrize("game", ["Remainder", "Modulo", "TwoOrMore"])
def test_each_game_is_played_to_its_end_against_a_bot_and_then_replayed(league, open_page, game):
    page = open_page(f"{league.url}#/play", **PHONE)
    start(page, game, "A bot", "Start the game")
    page.get_by_label("Speed").select_option("Instant")
    page.evaluate(PLAY_ON)
    ending = page.locator(".live h2").inner_text()
    assert ending in ("You win", "greedy wins", "A draw")
    assert fits(page)
    expect(page.locator(".live h2")).to_be_in_viewport()
    assert "Seat" not in page.locator(".live").inner_text()
    page.get_by_role("link", name="Replay").click()
    expect(page.locator(".controls")).to_be_visible()
    expect(page.locator("h2.title")).to_have_text(ending.replace("You win", "Guest wins"))
    expect(page.locator("header.result .note")).not_to_contain_text(re.compile(r"· round \d"))
    expect(page.locator(f".board .{game.lower()}")).to_be_visible()


def test_two_friends_play_modulo_and_neither_is_sent_the_others_cards_early(league, open_page):
    host = open_page(f"{league.url}#/play")
    host.get_by_label("Your name").fill(NAME)
    received = {host: []}
    host.on("websocket", lambda socket: socket.on("framereceived", received[host].append))
    start(host, "Modulo", "A friend", "Get a link")
    guest = open_page(host.get_by_label("The link").input_value(), **PHONE)
    received[guest] = []
    guest.on("websocket", lambda socket: socket.on("framereceived", received[guest].append))
    expect(guest.locator("h2.title")).to_have_text(f"{NAME} invites you to Modulo")
    press(guest, "Join the game")

    def tap(page, *keys):
        page.evaluate(TAP, keys)

    chance = random.Random(1)
    for step in range(5):
        early, late = (host, guest) if step % 2 else (guest, host)
        cards = chance.sample(range(2, 10), 6)
        for page in received:
            expect(page.locator(f'.live[data-step="{step}"][data-state=yours]')).to_be_visible()
        before = next(view for view in map(json.loads, received[late][::-1]) if "step" in view)
        tap(late, cards[3])
        tap(early, *cards[:3], "lay")
        expect(early.locator(".live h2")).to_contain_text("Waiting for")
        if step == 2:
            early.reload()
            expect(early.get_by_text(f"You played {','.join(map(str, cards[:3]))}")).to_be_visible()
        tap(late, *cards[4:], "lay")
        expect(late.locator(".laid b")).to_have_text([str(cards[at]) for at in (0, 3, 1, 4, 2, 5)])

        # Whatever came between the early move and the late one differs only in who is there and has moved.
        views = [view for view in map(json.loads, received[late]) if view.get("step") == step]
        changing = {key for view in views for key in view if view[key] != before[key]}
        assert "to_move" in changing
        assert changing <= {"to_move", "away", "legal", "move"}
        assert {view["move"] for view in views} <= {None, ",".join(map(str, cards[3:]))}
        assert all(view["legal"] in (before["legal"], []) for view in views)
    for page in received:
        expect(page.locator(".live[data-state=over]")).to_be_visible()


def test_a_bots_moves_are_shown_one_at_a_time(league, open_page):
    page = open_page(f"{league.url}#/play")
    page.get_by_label("You go").select_option("1st")
    page.clock.install()
    start(page, "Remainder", "A bot", "Start the game")
    expect(page.locator(".live h2")).to_have_text("Your move")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3600)
    page.locator('button[data-key="1"]').click()
    expect(page.locator(".live h2")).to_have_text("Waiting for greedy")
    expect(page.locator(".taken")).to_have_count(1)
    page.clock.resume()
    expect(page.locator(".taken")).to_have_count(2)
    expect(page.locator(".division").first).to_contain_text(re.compile(r"\d+ ÷ 1 = \d+, remainder 0"))


def test_the_keyboard_keeps_its_place_in_twoormore_through_a_flip_and_the_others_turn(league, open_page):
    page = open_page(f"{league.url}#/play")
    page.get_by_label("You go").select_option("1st")
    start(page, "TwoOrMore", "A bot", "Start the game")
    page.get_by_label("Speed").select_option("Instant")
    expect(page.locator(".live h2")).to_have_text("Your move")
    page.get_by_role("button", name="Leave").focus()
    for key in ("Tab", "ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator('.live[data-step="1"] [data-key="b2"]')).to_be_focused()
    expect(page.locator('[data-key="b2"]')).to_have_css("opacity", "1")
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator('.live[data-state=yours]:not([data-step="1"]) [data-key="b3"]')).to_be_focused()


def test_a_game_from_a_file_has_rules_a_text_board_and_replays(auction_league, open_page):
    assert auction_league.submit("bidder")["accepted"]
    auction_league.wait_for_rating("bidder")
    page = open_page(f"{auction_league.url}#/rules")
    expect(page.locator(".prose").first).to_contain_text("Bid <script>high</script>")
    expect(page.locator(".prose a")).to_have_count(0)
    page.goto(f"{auction_league.url}#/bot/bidder")
    page.locator("a.watch").first.click()
    expect(page.locator(".board pre")).to_contain_text(re.compile("bidder: +holding <b>word"))
    page.wait_for_url("**/0")
    page.go_back()
    page.get_by_role("link", name="Play against it").click()
    page.get_by_label("You go").select_option("1st")
    press(page, "Start the game")
    press(page, "high0")
    expect(page.locator(".live h2")).to_have_text("You win")
    expect(page.locator(".facts-line")).to_have_text("Guest: 1 · bidder: 0.5")
